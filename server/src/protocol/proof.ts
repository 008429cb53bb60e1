// The reports of `verify` and `diff`.
import type { Setup } from './preview';

/** Reports, or why there is none. */
export interface Outcome {
  readonly reports: readonly ReportView[];
  readonly problem?: string;
}

export interface ProjectOutcome extends Outcome {
  /** The project's name. */
  readonly project: string;
}

export interface RevisionOutcome extends ProjectOutcome {
  readonly ref: string;
}

/** By the project's root. The client keeps them, and gives them as `initializationOptions.revisions`. */
export type ChosenRevisions = Readonly<Record<string, string>>;

export interface LoggedTexts {
  /** Says which run they come from. */
  readonly label: string;
  /** By the key of the placeholder. */
  readonly texts: Readonly<Record<string, string>>;
}

export type Tone = 'good' | 'bad' | 'plain' | 'quiet';

/** A `verify` or a `diff` in words, for the panel, a terminal or a pull request. */
export interface ReportView {
  readonly title: string;
  readonly facts: readonly string[];
  readonly sections: readonly ReportSection[];
  readonly summary: string;
  readonly tone: Tone;
}

export interface ReportSection {
  readonly title: string;
  readonly rows: readonly ReportRow[];
  readonly notes: readonly string[];
}

export interface ReportRow {
  readonly tone: Tone;
  /** What happened, in a word or two. */
  readonly label: string;
  readonly name: string;
  readonly path?: string;
  readonly amount?: string;
  readonly note?: string;
  /** The lines of a unified diff. */
  readonly patch?: readonly string[];
}

export interface ProofRequests {
  /** No session log is read before this request. After it, `lastRun` also reads those that are newer. */
  'preamble/readLogs': { params: { path: string }; result: ProjectOutcome | null };
  'preamble/forgetLogs': { params: object; result: null };
  'preamble/lastRun': { params: { path: string }; result: ProjectOutcome | null };
  'preamble/loggedTexts': { params: { setup: Setup }; result: LoggedTexts | null };
  /** The project's last `ref`, without the work of comparing. */
  'preamble/revision': { params: { path: string }; result: { project: string; ref?: string } };
  /** Without `ref`, the project's last one, else `HEAD`. */
  'preamble/diff': { params: { path: string; ref?: string }; result: RevisionOutcome };
}
