import type { ComponentChildren, JSX } from 'preact';
import { memo } from 'preact/compat';
import { useState } from 'preact/hooks';
import {
  ARGUMENTS,
  type ChannelId,
  type InputView,
  type PartView,
  type Value,
} from '../../../server/src/protocol';
import { Budget } from './budgets';
import { FoldButton, IconButton, Size } from './controls';
import { post } from './host';
import { t } from './i18n';
import { Icon } from './icons';
import { Field } from './inputs';
import { Part } from './part';
import { PassageText } from './passage';
import { isLoss, isUncounted, sectionsOf, type Group, type Section } from './rows';
import { partsOf, type Shown, type TabProps } from './state';

const FIRST_ROWS = 100;

/** The prompt part by part, with what is lost in its place. */
export function Parts(props: TabProps): JSX.Element {
  const { header, channels } = props.shown;
  const { folds, goal } = props.state;
  const all = header.channels.flatMap(({ id }) =>
    (channels[id] ?? []).map((part) => ({ channel: id, part })),
  );
  const sections = sectionsOf(
    all,
    header,
    (key, members) => !(folds[key] ?? !members.some(({ part }) => part.key === goal?.key)),
  );
  return (
    <>
      {header.budgets.map(
        (budget) =>
          !sections.some(({ channel }) => channel === budget.channel) && <Budget {...budget} />,
      )}
      {sections.map(({ channel, rows }, index) =>
        channel ? (
          <Channel key={channel} id={channel} shown={props.shown}>
            <Rows {...props} rows={rows} />
          </Channel>
        ) : (
          <Rows key={`before ${sections[index + 1]?.channel}`} {...props} rows={rows} />
        ),
      )}
    </>
  );
}

/** The bytes that are sent, and nothing else. */
export function ExactText({ shown }: TabProps): JSX.Element {
  return (
    <>
      {shown.header.channels.map(({ id, open, separator, close }) => {
        const sent = shown.channels[id]?.filter(({ isSent }) => isSent) ?? [];
        return (
          sent.length > 0 && (
            <Channel key={id} id={id} shown={shown} canCopy>
              <div class="prose exact">
                <span class="added">{open}</span>
                {sent.map((part, index) => (
                  <SentPart key={part.key} part={part} separator={index > 0 ? separator : ''} />
                ))}
                <span class="added">{close}</span>
              </div>
            </Channel>
          )
        );
      })}
    </>
  );
}

/** The arguments of a step stand beside its text, and not among the variables. */
function argumentsOf({ header, setup }: Shown): InputView | undefined {
  return setup.step ? header.inputs.find(({ name }) => name === ARGUMENTS) : undefined;
}

export function variablesOf(shown: Shown): { inputs: InputView[]; given: Record<string, Value> } {
  const args = argumentsOf(shown);
  const given = Object.entries(shown.setup.variables ?? {}).filter(([name]) => name !== args?.name);
  return {
    inputs: shown.header.inputs.filter((input) => input !== args),
    given: Object.fromEntries(given),
  };
}

interface ChannelProps {
  id: ChannelId;
  shown: Shown;
  canCopy?: boolean;
  children: ComponentChildren;
}

function Channel({ id, shown, canCopy, children }: ChannelProps): JSX.Element {
  const title = titleOf(shown, id);
  const args = id === 'later' && argumentsOf(shown);
  return (
    <section class="channel" data-channel={id} aria-label={title}>
      <div class="channel-head">
        <h3>{title}</h3>
        {shown.header.budgets.map(
          (budget) => budget.channel === id && <Budget {...budget} heading={title} />,
        )}
        {canCopy && (
          <IconButton
            icon="copy"
            label={t('Copy the exact text of: {0}', title)}
            onClick={() => post({ type: 'copy', channel: id })}
          />
        )}
      </div>
      {args && (
        <label key={shown.setup.step} class="arguments">
          {t('Arguments')}
          <Field input={{ ...args, value: args.value || undefined }} tried={args.value} />
        </label>
      )}
      {children}
    </section>
  );
}

function titleOf({ header }: Shown, channel: ChannelId): string {
  return header.channels.find(({ id }) => id === channel)?.title ?? '';
}

function Rows({ rows, ...props }: TabProps & Pick<Section, 'rows'>): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  const { shown, dispatch } = props;
  const { tokens, folds, cursor, goal } = props.state;
  const { own, headline, isEntry } = shown.header;
  const owned = new Set(own);
  const wanted = new Set([goal?.key, cursor?.key, ...(isEntry ? own : [])]);
  const kept = rows.filter(
    (row, index) => showsAll || index < FIRST_ROWS || ('part' in row && wanted.has(row.part.key)),
  );
  // The step that calls on the open file shows its body already.
  const isCalled =
    isEntry && partsOf(shown).some(({ key, kind }) => kind === 'body' && owned.has(key));
  return (
    <>
      <ol class="parts">
        {kept.map((row) => {
          if (!('part' in row)) return <GroupRow key={row.key} group={row} {...props} />;
          const { key, hasBody } = row.part;
          return (
            <Part
              key={key}
              part={row.part}
              tokens={tokens?.parts[key]}
              bodyTokens={tokens?.bodies[key]}
              isFolded={folds[key]}
              hasCursor={key === cursor?.key}
              hasReason={key !== headline.key}
              hasBody={!!hasBody && !(isCalled && owned.has(key))}
              dispatch={dispatch}
            />
          );
        })}
      </ol>
      {kept.length < rows.length && (
        <button class="link more" onClick={() => setShowsAll(true)}>
          {t('Show {0} more', rows.length - kept.length)}
        </button>
      )}
    </>
  );
}

function GroupRow({ group, shown, state, dispatch }: TabProps & { group: Group }): JSX.Element {
  const { key, members, isOpen } = group;
  const parts = members.map(({ part }) => part);
  const names = new Set(parts.map(({ isVendors, name }) => (isVendors ? t('Vendor text') : name)));
  const channels = new Set(members.map(({ channel }) => titleOf(shown, channel)));
  const label = parts.every(({ isVendors }) => isVendors)
    ? t('{0} ({1})', t('Vendor text'), [...channels].join(t(', ')))
    : [...names].join(t(', '));
  const losses = parts.filter(isLoss).length;
  const tokens = parts.reduce(
    (sum, part) => sum + (part.isSent ? (state.tokens?.parts[part.key] ?? 0) : 0),
    0,
  );
  return (
    <li class="group">
      <FoldButton isOpen={isOpen} onClick={() => dispatch({ type: 'fold', key, isFolded: isOpen })}>
        <span>{label}</span>
      </FoldButton>
      {losses > 0 && (
        <span class="badge">
          <Icon name="warning" />
          {t('{0} cut or not sent', losses)}
        </span>
      )}
      <Size tokens={tokens} isAtLeast={parts.some(isUncounted)} />
    </li>
  );
}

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
