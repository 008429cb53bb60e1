import type { ComponentChildren, JSX } from 'preact';
import { Budgets } from './budgets';
import { AsSent, ByParts } from './channels';
import { NoticeLine, Sentence } from './controls';
import { count, t } from './i18n';
import { Icon } from './icons';
import { Inputs } from './inputs';
import { Pickers } from './pickers';
import { WithLoggedTexts } from './proof/logged-text';
import { isLoss, partsOf, startOfStep, type TabProps } from './state';
import { ToSource } from './to-source';

export function PartsTab(props: TabProps): JSX.Element {
  return (
    <Reader {...props} filter={<LossFilter {...props} />}>
      <WithLoggedTexts key={props.shown.setup.harness} shown={props.shown}>
        <ByParts {...props} />
      </WithLoggedTexts>
    </Reader>
  );
}

export function ExactTab(props: TabProps): JSX.Element {
  return (
    <Reader {...props}>
      <AsSent {...props} />
    </Reader>
  );
}

type ReaderProps = TabProps & { filter?: ComponentChildren; children: ComponentChildren };

function Reader({ filter, children, ...props }: ReaderProps): JSX.Element {
  const { header, setup } = props.shown;
  const doubts = [!header.isVerified && header.provenance, header.releaseNote];
  return (
    <>
      <div class="overview">
        <Pickers {...header} />
        <div class="total">
          <Total {...props} />
          {filter}
        </div>
        <Budgets budgets={header.budgets} />
        <div class="notices">
          {doubts.map((doubt) => doubt && <NoticeLine severity="info" message={doubt} />)}
          {header.notices.map((notice) => (
            <NoticeLine {...notice} />
          ))}
        </div>
        <Inputs inputs={header.inputs} given={setup.variables ?? {}} />
        <Basis {...props} />
      </div>
      <ToSource>{children}</ToSource>
    </>
  );
}

function Total({ shown, state: { tokens }, dispatch }: TabProps): JSX.Element {
  const { header } = shown;
  const added = startOfStep(shown);
  const channels = header.channels.filter(({ id }) => id !== 'later');
  const sum = (sizeOf: (channel: (typeof channels)[number]) => number): number =>
    channels.reduce((total, channel) => total + sizeOf(channel), 0);
  const bytes = sum((channel) => channel.bytes);
  const vendorBytes = sum((channel) => channel.vendorBytes);
  const isRough = channels.some((channel) => channel.isRough);
  const size = isRough ? `~${count(bytes)}` : bytes;
  const details = [
    vendorBytes > 0
      ? t('{0} bytes, {1} of them vendor text', size, vendorBytes)
      : t('{0} bytes', size),
    channels.some((channel) => channel.hasUncounted) && t('some vendor text is not counted'),
  ];
  return (
    <>
      <p>
        <strong>
          {t('~{0} tokens', tokens ? sum(({ id }) => tokens.channels[id] ?? 0) : '…')}
        </strong>{' '}
        {t('in every request')}
        {added && (
          <button
            class="link added-by-step"
            onClick={() => dispatch({ type: 'goTo', spot: added })}
          >
            {t('+{0} after this step', tokens?.channels.later ?? '…')}
          </button>
        )}
      </p>
      <p class="total-details">{details.filter(Boolean).join(' · ')}</p>
    </>
  );
}

function LossFilter({ shown, state: { onlyLosses }, dispatch }: TabProps): JSX.Element | null {
  const losses = partsOf(shown).filter(isLoss).length;
  if (losses === 0 && !onlyLosses) return null;
  return (
    <button
      class="chip"
      aria-pressed={!!onlyLosses}
      title={t('Show only the parts that are cut or not sent')}
      onClick={() => dispatch({ type: 'onlyLosses', isOn: !onlyLosses })}
    >
      {onlyLosses && <Icon name="close" />}
      {t('{0} cut or not sent', losses)}
    </button>
  );
}

/** What the preview rests on: the version, the assumptions and the tokenizer. */
function Basis({ shown: { header }, state: { tokens } }: TabProps): JSX.Element {
  const { provenance, assumptions, isVerified } = header;
  const assumed = assumptions.length > 0 && t('Assumptions ({0})', assumptions.length);
  const summary = [isVerified && provenance, assumed].filter(Boolean).join(' · ');
  return (
    <details class="basis">
      <summary>{summary || t('About the token counts')}</summary>
      <ul>
        {assumptions.map((text) => (
          <li key={text}>
            <Sentence text={text} />
          </li>
        ))}
        <li>
          {t(
            'Tokens are an estimate, counted with {0}. Vendor text is reckoned from its size.',
            tokens?.encoding ?? '…',
          )}
        </li>
      </ul>
    </details>
  );
}
