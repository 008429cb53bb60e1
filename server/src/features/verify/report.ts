import type { ChannelId } from '../../model/assembly';
import type { LoggedFile } from '../../model/log';

export interface SkillEvidence {
  readonly name: string;
  /** Absent for one that is only in the log. */
  readonly path?: string;
  /** `null` where the log cannot tell. */
  readonly listed: boolean | null;
  readonly loaded: boolean;
  /** Why the files do not list it now. */
  readonly reason?: string;
}

export interface FileEvidence {
  /** `null` for text that the log does not name and no file gives now. */
  readonly path: string | null;
  readonly status: LoggedFile['status'];
  readonly sentBytes: number;
  /** It was sent in the course of the run, not at its start. */
  readonly isLate?: boolean;
}

export interface Difference {
  readonly channel: ChannelId;
  readonly path: string | null;
  /** The skill or section, where the path does not say it all. */
  readonly name?: string;
  readonly message: string;
  /** What the run sent, and what the files give now. */
  readonly logged?: string;
  readonly current?: string;
}

/** What one channel's comparison adds to a report. */
export interface Comparison {
  readonly differences: Difference[];
  readonly unknown: string[];
}

export interface Verification {
  readonly harness: string;
  readonly log: string;
  /** The working folder here, and as the log has it. */
  readonly cwd: string;
  readonly loggedCwd: string;
  readonly startedAt?: string;
  readonly version?: string;
  readonly model?: string;
  readonly profile?: string;
  /** `null`: no preset ran. */
  readonly preset: string | null;
  readonly skills: readonly SkillEvidence[];
  /** `null` where the log cannot tell. */
  readonly instructionFiles: readonly FileEvidence[] | null;
  readonly differences: readonly Difference[];
  /** What the log cannot show, as sentences. */
  readonly unknown: readonly string[];
  /** Set where the lack of differences proves nothing about the last run. `unknown` says why. */
  readonly isInDoubt?: true;
}

export interface SkillUse {
  readonly name: string;
  readonly path?: string;
  /** The runs of harnesses that know of it, and how many of those listed and loaded it. */
  readonly runs: number;
  readonly listed: number;
  readonly loaded: number;
}

export interface Usage {
  /** Newest first. */
  readonly runs: readonly Pick<Verification, 'harness' | 'log' | 'cwd' | 'startedAt' | 'preset'>[];
  /** The least loaded first. */
  readonly skills: readonly SkillUse[];
  readonly unknown: readonly string[];
}
