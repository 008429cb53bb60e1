// What the extension and the language server say to each other beyond the standard protocol.
// Paths are absolute, as the server's machine spells them. Every text arrives translated.
import type { AgentRequests } from './protocol/agents';
import type { ConnectRequests } from './protocol/connect';
import type { NewSkillRequests } from './protocol/new-skill';
import type { PreviewRequests } from './protocol/preview';
import type { ProofRequests } from './protocol/proof';
import type { ReachRequests } from './protocol/reach';
import type { TriggerRequests } from './protocol/trigger';

export type { ChannelId, Status } from './model/assembly';
export type * from './protocol/agents';
export * from './protocol/connect';
export type * from './protocol/new-skill';
export type * from './protocol/preview';
export type * from './protocol/proof';
export type * from './protocol/reach';

/** A notification with no parameters: a buffer or a file has changed, so views should ask again. */
export const CHANGED = 'preamble/changed';

/** A notification with all the `ChosenRevisions`, whenever one changes. */
export const REVISIONS_CHOSEN = 'preamble/revisionsChosen';

/** In a `Spot`, it stands for the part's name, which can be found like its text. */
export const NAME_PASSAGE = -1;

/** The variable that holds what the skill or command of a step is invoked with. */
export const ARGUMENTS = 'ARGUMENTS';

/** What the server runs on `workspace/executeCommand`, for any editor. */
export const COMMANDS = {
  /**
   * Takes a URI, and a finding's rule and offset there. Without those two, it accepts every finding
   * of the project. Gives the URIs that it edited.
   */
  accept: 'preamble.accept',
  /** Takes a URI, its version, and a code action. */
  applyFix: 'preamble.applyFix',
  /** Reports on closed files too. Gives a `CheckSummary`. */
  checkAll: 'preamble.checkAll',
  /** Takes a location, and the locations that it leads to. */
  goTo: 'preamble.goTo',
  /** Takes the URI of a file of the project. */
  moveTriggers: 'preamble.moveTriggers',
  /** Takes a URI, and whether to wait for the file's next save. */
  removeBom: 'preamble.removeBom',
  /** Takes the URI of a file or folder of the project. Without one, the first open folder. */
  unify: 'preamble.unifyProject',
} as const;

export interface CheckSummary {
  readonly files: number;
  readonly errors: number;
  readonly warnings: number;
  readonly infos: number;
  /** Findings that a baseline accepts, which the other counts leave out. */
  readonly accepted: number;
  /** The baselines that have entries which are no longer needed. */
  readonly unused: readonly { readonly path: string; readonly entries: number }[];
  /** One line on what was not checked. Absent if everything was. */
  readonly unchecked?: string;
}

type Requests = ConnectRequests &
  AgentRequests &
  NewSkillRequests &
  PreviewRequests &
  ProofRequests &
  ReachRequests &
  TriggerRequests;

export type Method = keyof Requests;
export type ParamsOf<M extends Method> = Requests[M]['params'];
export type ResultOf<M extends Method> = Requests[M]['result'];
export * from './protocol/documents';
export * from './protocol/trigger';
export {
  listOf,
  notificationText,
  plainText,
  sentences,
  t,
  useTranslations,
  withThousands,
} from './i18n';
