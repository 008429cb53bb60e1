import type {
  ChannelId,
  ExportFields,
  PartView,
  PreviewHeader,
  Setup,
  Spot,
  TokenCounts,
} from '../../../server/src/protocol';
import type { ToPage } from '../panel/messages';
import { ownerOf } from '../panel/picks';
import { isGroupKey } from './rows';

/** The preview, put together from its updates. A part that did not change stays the same object. */
export interface Shown {
  readonly revision: string;
  readonly setup: Setup;
  readonly exportFields: ExportFields;
  readonly header: PreviewHeader;
  readonly channels: Partial<Record<ChannelId, readonly PartView[]>>;
}

export interface State {
  /** `null` once the host has said that there is nothing to show. */
  readonly shown?: Shown | null;
  readonly trouble?: string;
  readonly tokens?: TokenCounts;
  readonly cursor?: Spot;
  /** A spot to unfold and scroll to. Each new object is a new wish. */
  readonly goal?: Spot;
  readonly tab?: string;
  /** Whether Files was opened by its command, which is about the project whatever file is shown. */
  readonly wantsProject?: boolean;
  /** Whether a part or a group of them is folded, where the user has said so. */
  readonly folds: Readonly<Record<string, boolean>>;
  readonly isExact?: boolean;
  readonly isExporting?: boolean;
}

export type Action =
  | ToPage
  | { type: 'pickTab'; id: string }
  | { type: 'fold'; key: string; isFolded: boolean }
  | { type: 'goTo'; spot: Spot }
  | { type: 'exact'; isOn: boolean };

export type Dispatch = (action: Action) => void;

export function reduce(state: State, action: Action): State {
  switch (action.type) {
    case 'preview': {
      const { shown: before } = state;
      const shown = merge(before, action);
      const next = { ...state, shown, trouble: undefined };
      if (!before) return next;
      // The form holds the fields of one project or prompt file.
      next.isExporting &&= ownerOf(before.setup) === ownerOf(shown.setup);
      if (before.setup.path !== shown.setup.path) {
        return { ...next, folds: {}, goal: undefined, tokens: undefined };
      }
      const step = before.setup.step !== shown.setup.step && startOfStep(shown);
      return step ? goTo(next, step) : next;
    }
    case 'empty':
      return { ...state, trouble: undefined, shown: null };
    case 'trouble':
      return { ...state, trouble: action.message, isExporting: false };
    case 'tokens':
      return { ...state, tokens: action.tokens };
    case 'cursor': {
      const { spot, reveal } = action;
      const moved = { ...state, cursor: spot ?? undefined };
      return spot && reveal ? goTo(moved, spot) : moved;
    }
    case 'goTo':
      return goTo(state, action.spot);
    case 'tab':
    case 'pickTab':
      return withTab({ ...state, wantsProject: action.type === 'tab' }, action.id);
    case 'exportForm':
      return { ...state, tab: 'parts', isExporting: action.isOpen };
    case 'fold':
      return { ...state, folds: { ...state.folds, [action.key]: action.isFolded } };
    case 'exact':
      return { ...state, isExact: action.isOn };
    case 'answer':
      return state;
  }
}

/** Exact text and Cost were tabs, and are still asked for by their ids. */
export function withTab(state: State, id: string): State {
  const isExact = state.isExact || id === 'exact';
  return { ...state, tab: id === 'cost' ? 'matrix' : id, isExact, isExporting: false };
}

export function partsOf({ header, channels }: Shown): PartView[] {
  return header.channels.flatMap(({ id }) => channels[id] ?? []);
}

export function partAt(shown: State['shown'], spot?: Spot | null): PartView | undefined {
  return shown && spot ? partsOf(shown).find(({ key }) => key === spot.key) : undefined;
}

function startOfStep({ header, channels }: Shown): Spot | undefined {
  const isShown = header.channels.some(({ id }) => id === 'later');
  const part = isShown ? channels.later?.find(({ isSent }) => isSent) : undefined;
  return part && { key: part.key, passage: 0, offset: 0 };
}

/** Tells one view of a prompt from another. A change of scope or preset only gives a variant. */
export function subjectOf({ setup }: Shown): string {
  return [setup.harness, setup.cwd, setup.path].join('\n');
}

function merge(
  before: Shown | null | undefined,
  { update, setup, exportFields }: Extract<ToPage, { type: 'preview' }>,
): Shown {
  const { revision, header } = update;
  const changed = new Map(update.parts.map((part) => [part.key, part]));
  const channels: Shown['channels'] = {};
  for (const { id } of header.channels) {
    const old = before?.channels[id] ?? [];
    const keys = update.keys[id];
    if (!keys && !old.some(({ key }) => changed.has(key))) {
      channels[id] = old;
      continue;
    }
    const kept = new Map(old.map((part) => [part.key, part]));
    channels[id] = (keys ?? [...kept.keys()]).flatMap(
      (key) => changed.get(key) ?? kept.get(key) ?? [],
    );
  }
  return { revision, setup, exportFields, header, channels };
}

function goTo(state: State, spot: Spot): State {
  if (!partAt(state.shown, spot)) return state;
  // A group opens by itself for the goal, unless the user has closed it.
  const folds = Object.entries(state.folds).filter(([key, isOn]) => !isOn || !isGroupKey(key));
  return {
    ...state,
    folds: { ...Object.fromEntries(folds), [spot.key]: false },
    goal: { ...spot },
  };
}

/** What each tab of the panel is given. */
export interface TabProps {
  shown: Shown;
  state: State;
  dispatch: Dispatch;
}
