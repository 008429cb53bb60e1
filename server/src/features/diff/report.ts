import type { Message } from '../../i18n';
import type { ChannelId, PartKind, Status } from '../../model/assembly';
import type { Unchecked } from '../../model/finding';
import type { Size } from '../shared/tokens';

export interface Sides<T> {
  readonly before: T;
  readonly after: T;
}

/** A part at one of the two times. The size is that of what is sent. */
export interface PartState extends Size {
  readonly status: Status;
  readonly text: string;
}

export type ChangeKind =
  | 'added'
  | 'changed'
  /** The same text at another place in its channel. */
  | 'moved'
  /** Deleted from the files. */
  | 'removed'
  /** It reached the model, and all or some of it no longer does, though its file is still there. */
  | 'lost'
  /** It was there and did not reach the model, and now it does. */
  | 'restored'
  /** New, and lost from the start. */
  | 'unsent';

/** `bytes` and `tokens` are deltas. */
export interface PartChange extends Size {
  readonly change: ChangeKind;
  readonly channel: ChannelId;
  readonly kind: PartKind;
  readonly name: string;
  readonly path?: string;
  /** The file's path at the revision, if it was renamed or moved since. */
  readonly oldPath?: string;
  readonly before?: PartState;
  readonly after?: PartState;
  readonly reason?: Message;
  /** Set where its own file is as it was, so that no file diff shows the change. */
  readonly isUntouched?: boolean;
  /** Set for text that is not in the first request: a skill's body, a rule for certain paths. */
  readonly isOnDemand?: boolean;
  /** Set where that text is the body of a skill, command or subagent, and not its entry in a list. */
  readonly isBody?: boolean;
  /** The subagent whose request has changed, where the main agent's has not changed alike. */
  readonly subagent?: string;
}

export interface Change extends PartChange {
  /** The working folders from which an agent would see it. */
  readonly folders: readonly string[];
}

/** One harness in one set-up, or one prompt file in one scope. */
export interface TargetDiff {
  readonly harness: string;
  readonly title: string;
  readonly options: Readonly<Record<string, string | undefined>>;
  /** Why it refuses to start now, if it did not before. Then all is lost. */
  readonly refusals: readonly Message[];
  /** Losses first. */
  readonly changes: readonly Change[];
  /** The delta of the whole first request, from each working folder where something changed. */
  readonly totals: readonly (Size & { readonly cwd: string })[];
}

export interface RevisionDiff {
  readonly ref: string;
  readonly commit: string;
  readonly root: string;
  readonly tokenEncoding: string;
  /** Only those in which something changed, and first those with a loss. */
  readonly targets: readonly TargetDiff[];
  /** Lost parts and new refusals, counted once for each target. */
  readonly losses: number;
  /** What could not be compared. */
  readonly unchecked: readonly Unchecked[];
}
