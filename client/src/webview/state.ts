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
  /** Whether the last update brought another prompt than the one before. */
  readonly isNew?: boolean;
  readonly trouble?: string;
  readonly tokens?: TokenCounts;
  readonly cursor?: Spot;
  /** A spot to unfold and scroll to. Each new object is a new wish. */
  readonly goal?: Spot;
  readonly isPinned?: boolean;
  readonly tab?: string;
  /** Whether a channel or a part is folded, where the user has said so. */
  readonly folds: Readonly<Record<string, boolean>>;
  readonly onlyLosses?: boolean;
  readonly isExporting?: boolean;
}

export type Action =
  | ToPage
  | { type: 'fold'; folds: State['folds'] }
  | { type: 'goTo'; spot: Spot }
  | { type: 'onlyLosses'; isOn: boolean };

export type Dispatch = (action: Action) => void;

export function reduce(state: State, action: Action): State {
  switch (action.type) {
    case 'preview': {
      const shown = merge(state.shown, action);
      const isNew = !state.shown || subjectOf(state.shown) !== subjectOf(shown);
      const { isPinned } = action;
      // The form holds the fields of one project or prompt file.
      const isExporting =
        state.isExporting && !!state.shown && ownerOf(state.shown.setup) === ownerOf(shown.setup);
      const next = { ...state, shown, isNew, isPinned, isExporting, trouble: undefined };
      const isNextFile = state.shown && state.shown.setup.path !== shown.setup.path;
      if (isNextFile) return uncover(next);
      const step = state.shown && state.shown.setup.step !== shown.setup.step && startOfStep(shown);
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
      const moved = { ...state, cursor: spot ?? undefined, isNew: false };
      // A new prompt is read from its top. Only a skill or a step would be hard to find from there.
      const isStep = !!state.shown?.channels.later?.some(({ key }) => key === spot?.key);
      const isWanted = !state.isNew || isStep || partAt(state.shown, spot)?.kind === 'skill';
      return spot && reveal && isWanted ? goTo(moved, spot) : moved;
    }
    case 'goTo':
      return goTo(state, action.spot);
    case 'tab':
      return { ...state, tab: action.id, isExporting: false };
    case 'exportForm':
      return { ...state, isExporting: action.isOpen };
    case 'fold':
      return { ...state, folds: { ...state.folds, ...action.folds } };
    case 'onlyLosses':
      return { ...state, onlyLosses: action.isOn };
    case 'answer':
      return state;
  }
}

export function partsOf({ header, channels }: Shown): PartView[] {
  return header.channels.flatMap(({ id }) => channels[id] ?? []);
}

export function partAt(shown: State['shown'], spot?: Spot | null): PartView | undefined {
  return shown && spot ? partsOf(shown).find(({ key }) => key === spot.key) : undefined;
}

export function startOfStep({ header, channels }: Shown): Spot | undefined {
  const isShown = header.channels.some(({ id }) => id === 'later');
  const part = isShown ? channels.later?.find(({ isSent }) => isSent) : undefined;
  return part && { key: part.key, passage: 0, offset: 0 };
}

/** Tells one prompt from another. A change of scope or preset gives a variant of the same one. */
export function subjectOf({ setup }: Shown): string {
  return [setup.harness, setup.cwd, setup.options.file].join('\n');
}

/**
 * A skill that is listed with a cut description counts too. A section that is off, as those of other
 * scopes are, is as its author meant it.
 */
export function isLoss({ kind, status, passages }: PartView): boolean {
  if (kind === 'section' && status === 'disabled') return false;
  return status !== 'loaded' || passages.some(({ role }) => role === 'cut');
}

/** Takes back the folds and the filter that would hide the file that the panel has come to. */
function uncover(state: State & { shown: Shown }): State {
  const { shown, isNew } = state;
  const isOwn = ({ source }: PartView): boolean => source?.place.path === shown.setup.path;
  const own = partsOf(shown).filter(isOwn);
  // An imported file has no part of its own, and may be in any.
  const covering = new Set(
    shown.header.channels.flatMap(({ id }) => {
      const parts = (shown.channels[id] ?? []).filter((part) => own.length === 0 || isOwn(part));
      return isNew || parts.length > 0 ? [id, ...parts.map(({ key }) => key)] : [];
    }),
  );
  const folds = Object.entries(state.folds).filter(([key, isOn]) => !isOn || !covering.has(key));
  // Going from one loss to the next is what the filter is for.
  const onlyLosses = state.onlyLosses && own.length > 0 && own.every(isLoss);
  return { ...state, folds: Object.fromEntries(folds), onlyLosses };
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
  const { shown } = state;
  const channel = shown?.header.channels.find(({ id }) =>
    shown.channels[id]?.some(({ key }) => key === spot.key),
  );
  if (!channel) return state;
  const folds = { ...state.folds, [channel.id]: false, [spot.key]: false };
  return { ...state, folds, goal: { ...spot } };
}

/** What each tab of the panel is given. */
export interface TabProps {
  shown: Shown;
  state: State;
  dispatch: Dispatch;
}
