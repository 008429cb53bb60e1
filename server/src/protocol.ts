// What the extension and the language server say to each other beyond the standard protocol.
// Paths are absolute, as the server's machine spells them. Every text arrives translated.
import type {
  ExportParams,
  Place,
  Position,
  PreviewParams,
  PreviewUpdate,
  Setup,
  SetupParams,
  Spot,
  TokenCounts,
  Unsent,
} from './protocol/preview';
import type { LoggedTexts, Outcome, RevisionOutcome } from './protocol/proof';
import type { FileView, Matrix, ProjectView } from './protocol/reach';

export type { ChannelId, Status } from './assembly/model';
export type * from './protocol/preview';
export type * from './protocol/proof';
export type * from './protocol/reach';

/** A notification with no parameters: a buffer or a file has changed, so views should ask again. */
export const CHANGED = 'preamble/changed';

/** What the server runs on `workspace/executeCommand`, for any editor. */
export const COMMANDS = {
  /** Reports on closed files too. Gives a `CheckSummary`. */
  checkAll: 'preamble.checkAll',
  /** Takes a location, and the locations that it leads to. */
  goTo: 'preamble.goTo',
  /** Takes a URI, and whether to wait for the file's next save. */
  removeBom: 'preamble.removeBom',
} as const;

export interface CheckSummary {
  readonly files: number;
  readonly errors: number;
  readonly warnings: number;
  readonly infos: number;
}

export type SkillDraft =
  | { readonly fault: string }
  | { readonly fault?: undefined; readonly text: string; readonly places: readonly SkillPlace[] };

export interface SkillPlace {
  readonly path: string;
  /** Its root, as people know it. */
  readonly label: string;
  /** "dsh and Codex". */
  readonly harnesses: string;
}

export interface Requests {
  /** `path` decides the project. The best place comes first. */
  'preamble/draftSkill': {
    params: { path: string; name: string; trigger: string };
    result: SkillDraft;
  };
  /** The set-up in which to show a file; `null` to leave the panel as it is. */
  'preamble/setup': { params: SetupParams; result: Setup | null };
  'preamble/preview': { params: PreviewParams; result: PreviewUpdate };
  /** These three are about the preview that was asked for last. */
  'preamble/tokens': { params: object; result: TokenCounts | null };
  'preamble/sourceOf': { params: Spot; result: Place | null };
  'preamble/spotOf': { params: { path: string; position: Position }; result: Spot | null };
  /** Without a set-up, the text that a budget cuts from the file, in any harness that applies. */
  'preamble/unsent': { params: { path: string; setup?: Setup }; result: Unsent[] };
  'preamble/export': { params: ExportParams; result: string };
  /** By default only the harnesses that apply answer. `null` for a file that is no agent's. */
  'preamble/why': { params: { path: string; asksAll?: boolean }; result: FileView | null };
  'preamble/matrix': { params: { path: string }; result: Matrix };
  'preamble/files': { params: object; result: ProjectView[] };
  /** The only request that reads session logs. The next three use what it has read. */
  'preamble/readLogs': { params: { path: string }; result: Outcome | null };
  'preamble/forgetLogs': { params: object; result: null };
  'preamble/lastRun': { params: { path: string }; result: Outcome | null };
  'preamble/loggedTexts': { params: { setup: Setup }; result: LoggedTexts | null };
  /** Without `ref`, the project's last one, else `HEAD`. */
  'preamble/diff': { params: { path: string; ref?: string }; result: RevisionOutcome };
}

export type Method = keyof Requests;
export type ParamsOf<M extends Method> = Requests[M]['params'];
export type ResultOf<M extends Method> = Requests[M]['result'];
