import type { JSX } from 'preact';
import type { OtherHarness } from '../../../server/src/protocol';
import { Link, Sentence } from './controls';
import { post, useAnswer } from './host';
import { count, t } from './i18n';
import { Icon, StatusIcon } from './icons';
import { cutIn, ShowCut } from './part';
import { isUncounted } from './rows';
import { partsOf, type TabProps } from './state';
import { Toolbar } from './toolbar';

/** The parenthesis that ends a fix's title, which the tooltip has room for. */
const AFTERTHOUGHT = / ?[(（][^(（]*[)）]$/;

/** What becomes of the open file. It stays in sight while the prompt scrolls. */
export function Headline({ shown, state: { tokens } }: TabProps): JSX.Element {
  const { headline } = shown.header;
  const sentence = headline.isCounted
    ? t('{0}, about {1} tokens in every request.', headline.text, tokens?.own ?? '…')
    : t('{0}.', headline.text);
  return (
    <h2 class="headline">
      <StatusIcon {...headline} />
      <span>
        <Sentence text={sentence} />
      </span>
    </h2>
  );
}

/** Under the headline: why, what to do, and how the other harnesses take the file. */
export function Details(props: TabProps): JSX.Element {
  const { shown, state } = props;
  const { detail, doubts, isFailure, isGuess } = shown.header.headline;
  const { result: others } = useAnswer('preamble/otherHarnesses', {}, shown.revision);
  const { users = 0, vendors = 0, own = 0 } = state.tokens ?? {};
  const vendorText = partsOf(shown).some(isUncounted) ? `${count(vendors)}+` : `~${count(vendors)}`;
  const totals =
    vendors > 0
      ? t('Tokens in all: ~{0} yours, {1} vendor', users, vendorText)
      : users > own && t('Whole prompt: ~{0} tokens', users);
  return (
    <div class="details">
      {detail && (
        <p class={isFailure ? undefined : 'muted'}>
          <Sentence text={detail} />
        </p>
      )}
      {doubts.map((doubt) => (
        <p class="doubt">
          <Icon name="question" /> {doubt}
        </p>
      ))}
      <div class="details-row">
        <Actions {...props} />
        {!isFailure && !isGuess && totals && <p class="totals muted">{totals}</p>}
        {!!others?.length && <Others others={others} />}
      </div>
    </div>
  );
}

function Actions({ shown, dispatch }: TabProps): JSX.Element | null {
  const { text, detail = '', fault, key, links, canShow, isGuess } = shown.header.headline;
  // A fix can be slow to find, so it is not sought again for a key that only changes a figure.
  const loss = `${text} ${detail.replace(/[\d,]/g, '')}`;
  const { result: title } = useAnswer('preamble/fix', {}, loss);
  const fix = title && fault && { label: title.replace(AFTERTHOUGHT, ''), place: fault };
  const cut = cutIn(partsOf(shown).find((part) => part.key === key));
  if (!fix && !canShow && !isGuess && !cut && links.length === 0) return null;
  return (
    <Toolbar class="actions" label={t('What to do')}>
      {fix && (
        <button class="primary" title={title} onClick={() => post({ type: 'fix', fix })}>
          <Icon name="lightbulb" /> {fix.label}
        </button>
      )}
      {canShow && (
        <button class="link" onClick={() => post({ type: 'showFile' })}>
          {t('Show a prompt that has it')}
        </button>
      )}
      {cut && <ShowCut spot={cut} dispatch={dispatch} />}
      {links.map((link) => (
        <Link {...link} />
      ))}
      {isGuess && (
        <button class="link" onClick={() => post({ type: 'chooseAgents' })}>
          {t('Choose Agents…')}
        </button>
      )}
    </Toolbar>
  );
}

function Others({ others }: { others: readonly OtherHarness[] }): JSX.Element {
  return (
    <Toolbar class="others" label={t('Other harnesses')}>
      {others.map(({ id, title, ...reach }) => {
        const label = t('Switch to {0} ({1})', title, reach.statusLabel);
        return (
          <button
            key={id}
            class="chip"
            title={label}
            aria-label={label}
            onClick={() => post({ type: 'change', change: { harness: id } })}
          >
            <StatusIcon {...reach} />
            {title}
          </button>
        );
      })}
    </Toolbar>
  );
}
