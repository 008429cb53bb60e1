import type { JSX } from 'preact';
import { memo } from 'preact/compat';
import {
  NAME_PASSAGE,
  type LinkView,
  type PartView,
  type Passage,
} from '../../../server/src/protocol';
import { Badge, FoldButton, Link, Sentence, Size } from './controls';
import { post } from './host';
import { t } from './i18n';
import { Icon } from './icons';
import { PassageText } from './passage';
import { LoggedText } from './proof/logged-text';
import type { Dispatch } from './state';

const LONG_LOSS_BYTES = 400;
const LONG_TEXT = 2000;

interface PartProps {
  part: PartView;
  /** Its place in the channel, from 1, for a harness that has no order numbers. */
  position: number;
  tokens?: number;
  bodyTokens?: number;
  isFolded?: boolean;
  hasCursor: boolean;
  dispatch: Dispatch;
}

export const Part = memo((props: PartProps): JSX.Element => {
  const { part, position, tokens, hasCursor, dispatch } = props;
  const { key, name, source, kind, isSent } = part;
  const hasText = kind !== 'vendor' && part.passages.length > 0;
  const isOpen = hasText && !(props.isFolded ?? startsFolded(part));
  const toggle = (): void => dispatch({ type: 'fold', folds: { [key]: isOpen } });
  const classes = ['part', kind, part.status, isSent ? 'sent' : 'lost', hasCursor && 'has-cursor'];
  return (
    <li class={classes.filter(Boolean).join(' ')}>
      <div class="part-head">
        {hasText ? <FoldButton isOpen={isOpen} label={name} onClick={toggle} /> : <span />}
        <span class="order" title={t('Order')}>
          {part.order ?? position}
        </span>
        <span class="identity">
          <span class="name" data-part={key} data-passage={NAME_PASSAGE}>
            {source && kind === 'file' ? <Link label={name} place={source.place} /> : name}
          </span>
          {source && kind !== 'file' && <Source {...source} />}
          {kind === 'vendor' && <span class="muted">{t('vendor text')}</span>}
        </span>
        <span class="figures">
          <Size bytes={part.bytes} tokens={tokens} isRough={part.isRough} />
          <Badge {...part} />
        </span>
      </div>
      <Reason part={part} dispatch={dispatch} />
      {kind === 'vendor' && <LoggedText partKey={key} />}
      {isOpen && <Text part={part} />}
      {isOpen && isSent && <Variables passages={part.passages} />}
      {isOpen && part.hasBody && <Body part={part} tokens={props.bodyTokens} />}
    </li>
  );
});

/** The users' own text is open, unless it is both lost and long. */
function startsFolded({ kind, isSent, source, bytes = 0 }: PartView): boolean {
  return kind === 'framing' || (!isSent && (!source || bytes > LONG_LOSS_BYTES));
}

/** Where room is short, it loses its start and keeps the file's name. */
function Source({ label, place }: LinkView): JSX.Element {
  return (
    <button class="source" title={label} onClick={() => post({ type: 'open', place })}>
      <bdi dir="ltr">{label}</bdi>
    </button>
  );
}

function Reason({ part, dispatch }: Pick<PartProps, 'part' | 'dispatch'>): JSX.Element | null {
  const { key, reason, advice, links, passages } = part;
  const cut = passages.findIndex(({ role }) => role === 'cut');
  if (!reason && links.length === 0) return null;
  const showCut = (): void => dispatch({ type: 'goTo', spot: { key, passage: cut, offset: 0 } });
  return (
    <p class="reason">
      <span>
        <Sentence text={t('{0} {1}', reason ?? '', advice ?? '').trim()} />
      </span>
      {cut >= 0 && part.kind !== 'skill' && (
        <button class="link" onClick={showCut}>
          {t('Show the cut')}
        </button>
      )}
      {links.map((link) => (
        <Link {...link} />
      ))}
    </p>
  );
}

function Text({ part: { key, passages, kind } }: { part: PartView }): JSX.Element {
  // A short text flows as it is sent. In a long one each line is a block, which is laid out alone.
  const isLong = passages.some(({ role, text }) => role !== 'body' && text.length > LONG_TEXT);
  return (
    <div class={isLong ? 'prose by-line' : 'prose'}>
      {passages.map((passage, index) => [
        passage.role === 'cut' && (
          <span class={kind === 'skill' ? 'cut-mark within-line' : 'cut-mark'}>
            <Icon name="truncated" />
            {t('Cut here: {0} bytes are not sent', passage.bytes)}
          </span>
        ),
        passage.role !== 'body' && <PassageText partKey={key} index={index} passage={passage} />,
      ])}
    </div>
  );
}

function Variables({ passages }: { passages: readonly Passage[] }): JSX.Element | null {
  const used = new Map(
    passages.flatMap(({ marks }) =>
      marks.flatMap(({ variable }) => (variable ? [[variable.name, variable] as const] : [])),
    ),
  );
  if (used.size === 0) return null;
  return (
    <ul class="origins" aria-label={t('Variables')}>
      {[...used.values()].map(({ name, origin, declaration }) => (
        <li key={name}>
          <code>{name}</code> ←{' '}
          {declaration ? <Link label={origin} place={declaration} /> : <Sentence text={origin} />}
        </li>
      ))}
    </ul>
  );
}

function Body({
  part: { key, passages },
  tokens,
}: {
  part: PartView;
  tokens?: number;
}): JSX.Element {
  const body = passages.find(({ role }) => role === 'body');
  return (
    <div class="skill-body">
      <div class="skill-body-head">
        <FoldButton isOpen={!!body} onClick={() => post({ type: 'body', key, isOpen: !body })}>
          {t('Body, sent when it is called on')}
        </FoldButton>
        {body && <Size bytes={body.bytes} tokens={tokens} />}
      </div>
      {body && (
        <div class="prose by-line">
          <PassageText partKey={key} index={passages.length - 1} passage={body} />
        </div>
      )}
    </div>
  );
}
