import type { ComponentChildren, JSX } from 'preact';
import { memo } from 'preact/compat';
import { useState } from 'preact/hooks';
import type { ChannelView, PartView } from '../../../server/src/protocol';
import { Verdict } from './budgets';
import { FoldButton, IconButton, Size } from './controls';
import { post } from './host';
import { t } from './i18n';
import { Part } from './part';
import { PassageText } from './passage';
import { isLoss, type TabProps } from './state';

const FIRST_PARTS = 100;

interface ChannelProps extends TabProps {
  channel: ChannelView;
  parts: readonly PartView[];
}

function channelsOf(props: TabProps, Content: (props: ChannelProps) => JSX.Element): JSX.Element {
  const { header, channels } = props.shown;
  if (header.channels.length === 0) {
    return (
      <p class="empty">
        {t('{0} sends nothing from here. Add an AGENTS.md, or pick another harness.', header.title)}
      </p>
    );
  }
  return (
    <>
      {header.channels.map((channel) => {
        const own = { ...props, channel, parts: channels[channel.id] ?? [] };
        return (
          <Channel key={channel.id} {...own}>
            <Content {...own} />
          </Channel>
        );
      })}
    </>
  );
}

export function ByParts(props: TabProps): JSX.Element {
  return channelsOf(props, PartList);
}

export function AsSent(props: TabProps): JSX.Element {
  return channelsOf(props, ChannelText);
}

function ChannelText({ channel: { open, separator, close }, parts }: ChannelProps): JSX.Element {
  return <ExactText open={open} separator={separator} close={close} parts={parts} />;
}

function Channel(props: ChannelProps & { children: ComponentChildren }): JSX.Element {
  const { channel, shown, state, dispatch, children } = props;
  const { id, title, bytes, isRough, hasUncounted } = channel;
  const budget = shown.header.budgets.find((each) => each.channel === id);
  const isOpen = !state.folds[id];
  return (
    <section class="channel" data-channel={id} aria-label={title}>
      <div class="channel-head">
        <h2>
          <FoldButton
            isOpen={isOpen}
            onClick={() => dispatch({ type: 'fold', folds: { [id]: isOpen } })}
          >
            {title}
          </FoldButton>
        </h2>
        {budget && <Verdict {...budget} />}
        <Size
          bytes={bytes === 0 && hasUncounted ? undefined : bytes}
          tokens={state.tokens?.channels[id]}
          isRough={isRough}
        />
        <IconButton
          icon="copy"
          label={t('Copy the exact text of: {0}', title)}
          onClick={() => post({ type: 'copy', channel: id })}
        />
      </div>
      {isOpen && children}
    </section>
  );
}

function PartList({ parts, state, dispatch }: ChannelProps): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  const { tokens, folds, cursor, goal, onlyLosses } = state;
  const rows: JSX.Element[] = [];
  let hidden = 0;
  parts.forEach((part, index) => {
    const { key } = part;
    const isWanted = key === cursor?.key || key === goal?.key;
    if (!isWanted && onlyLosses && !isLoss(part)) return;
    if (!isWanted && !showsAll && rows.length >= FIRST_PARTS) return void hidden++;
    rows.push(
      <Part
        key={key}
        part={part}
        position={index + 1}
        tokens={tokens?.parts[key]}
        bodyTokens={tokens?.bodies[key]}
        isFolded={folds[key]}
        hasCursor={key === cursor?.key}
        dispatch={dispatch}
      />,
    );
  });
  return (
    <>
      <ol class="parts">{rows}</ol>
      {hidden > 0 && (
        <button class="link more" onClick={() => setShowsAll(true)}>
          {t('Show {0} more', hidden)}
        </button>
      )}
    </>
  );
}

type ExactTextProps = Pick<ChannelView, 'open' | 'separator' | 'close'> &
  Pick<ChannelProps, 'parts'>;

const ExactText = memo(({ open, separator, close, parts }: ExactTextProps): JSX.Element => {
  const sent = parts.filter(({ isSent }) => isSent);
  if (sent.length === 0) return <p class="empty">{t('Nothing is sent in this channel.')}</p>;
  return (
    <div class="prose exact">
      <span class="added">{open}</span>
      {sent.map((part, index) => (
        <SentPart key={part.key} part={part} separator={index > 0 ? separator : ''} />
      ))}
      <span class="added">{close}</span>
    </div>
  );
});

const SentPart = memo(({ part, separator }: { part: PartView; separator: string }): JSX.Element => (
  <>
    {separator}
    {part.passages.map((passage, index) => {
      if (passage.role === 'body') return null;
      if (passage.role !== 'cut') {
        return <PassageText partKey={part.key} index={index} passage={passage} />;
      }
      const label = t('Cut here: {0} bytes are not sent', passage.bytes);
      return <span class="cut-point" role="img" aria-label={label} title={label} />;
    })}
  </>
));
