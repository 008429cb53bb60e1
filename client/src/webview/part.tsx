import type { JSX } from 'preact';
import { memo } from 'preact/compat';
import {
  NAME_PASSAGE,
  type LinkView,
  type PartView,
  type Spot,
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
  tokens?: number;
  bodyTokens?: number;
  isFolded?: boolean;
  hasCursor: boolean;
  /** The headline may have given it already. */
  hasReason: boolean;
  hasBody: boolean;
  dispatch: Dispatch;
}

export const Part = memo((props: PartProps): JSX.Element => {
  const { part, tokens, hasCursor, dispatch } = props;
  const { key, name, source, kind, status, isSent, isLater } = part;
  const hasText = kind !== 'vendor' && part.passages.length > 0;
  const isOpen = hasText && !(props.isFolded ?? startsFolded(part));
  const toggle = (): void => dispatch({ type: 'fold', key, isFolded: isOpen });
  const fate = isSent ? 'sent' : isLater || status === 'not-modelled' ? 'waiting' : 'lost';
  const classes = ['part', kind, status, fate, hasCursor && 'has-cursor'];
  return (
    <li class={classes.filter(Boolean).join(' ')}>
      <div class="part-head">
        {hasText ? (
          <FoldButton isOpen={isOpen} label={name} onClick={toggle} />
        ) : (
          <Icon name="blank" />
        )}
        {part.order !== undefined && (
          <span class="order" title={t('Order')}>
            {part.order}
          </span>
        )}
        <span class="identity">
          <span class="name" data-part={key} data-passage={NAME_PASSAGE}>
            {source && kind === 'file' ? <Link label={name} place={source.place} /> : name}
          </span>
          {source && kind !== 'file' && <Source {...source} />}
        </span>
        {status !== 'loaded' && <Badge {...part} />}
        {fate !== 'lost' && <Size bytes={part.bytes} tokens={tokens} />}
      </div>
      {props.hasReason && <Reason part={part} dispatch={dispatch} />}
      {kind === 'vendor' && <LoggedText partKey={key} />}
      {isOpen && <Text part={part} />}
      {isOpen && props.hasBody && <Body part={part} tokens={props.bodyTokens} />}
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
  const { reason, advice, links } = part;
  const cut = cutIn(part);
  if (!reason && links.length === 0) return null;
  return (
    <p class="reason">
      <span>
        <Sentence text={t('{0} {1}', reason ?? '', advice ?? '').trim()} />
      </span>
      {cut && <ShowCut spot={cut} dispatch={dispatch} />}
      {links.map((link) => (
        <Link {...link} />
      ))}
    </p>
  );
}

/** Where a long text is cut. In a skill's entry, the cut is in sight already. */
export function cutIn(part: PartView | undefined): Spot | undefined {
  const passage = part?.passages.findIndex(({ role }) => role === 'cut') ?? -1;
  return part && passage >= 0 && part.kind !== 'skill'
    ? { key: part.key, passage, offset: 0 }
    : undefined;
}

/** Shows it in the panel and in the editor. */
export function ShowCut({ spot, dispatch }: { spot: Spot; dispatch: Dispatch }): JSX.Element {
  const show = (): void => {
    dispatch({ type: 'goTo', spot });
    post({ type: 'openSpot', spot });
  };
  return (
    <button class="link" onClick={show}>
      {t('Show the cut')}
    </button>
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
            <Icon name="warning" />
            {t('Cut here: {0} bytes are not sent', passage.bytes)}
          </span>
        ),
        passage.role !== 'body' && passage.role !== 'wrapper' && (
          <PassageText partKey={key} index={index} passage={passage} />
        ),
      ])}
    </div>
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
