// Whether files reach the model, for the matrix, the status bar and the Explorer view.
import type { LinkView, Setup, StatusView } from './preview';

/** What one harness makes of one file. */
export interface ReachView extends StatusView {
  readonly title: string;
  readonly applies: boolean;
  /** The harness applies, and loses all or some of a file that was meant for it. */
  readonly isFailure: boolean;
  readonly reason: string;
  readonly bytes: number;
  readonly sentBytes: number;
  readonly cause: LinkView;
  readonly responsible?: LinkView;
}

/** Its status is the worst among the harnesses that apply and look at it. */
export interface FileView extends StatusView {
  readonly path: string;
  readonly label: string;
  /** Its kind, for a list that is grouped by that. */
  readonly group: { readonly order: number; readonly title: string };
  /** A skill is known by its folder, any other file by its name. `folder` is the path above that. */
  readonly name: string;
  readonly folder: string;
  /** "truncated in Codex". */
  readonly summary: string;
  readonly isFailure: boolean;
  readonly isAsInstalled: boolean;
  readonly reach: readonly ReachView[];
  /** One line on the checks that the file did not get. Only `preamble/why` gives it. */
  readonly unchecked?: string;
}

/** One harness's count of skills. `other` is switched off, on demand or not modelled. */
export type Tally = Record<'whole' | 'cut' | 'lost' | 'other', number> &
  Record<'title' | 'text', string>;

/** How the skills that a project publishes fare once they are installed. */
export interface PublishedView {
  readonly skills: number;
  readonly tallies: readonly Tally[];
  /** The worst first. */
  readonly faults: readonly {
    readonly extent: string;
    readonly reason: string;
    readonly first: LinkView;
  }[];
}

export interface MatrixParams {
  readonly path: string;
  readonly asksAll?: boolean;
  /** With it, tokens are counted. A prompt file's gives the table of that prompt alone. */
  readonly setup?: Setup;
}

export interface MatrixColumn {
  readonly title: string;
  readonly applies: boolean;
  /** Whether it is the harness that the panel shows. */
  readonly isShown: boolean;
}

export interface MatrixRow extends FileView {
  /** In every request, for each harness. */
  readonly tokens: readonly number[];
  /** What the shown harness may send of it later. */
  readonly later: number;
  /** A skill that a model cannot tell from this one. */
  readonly competesWith?: string;
}

export interface Matrix {
  /** The project's name. */
  readonly project: string;
  readonly harnesses: readonly MatrixColumn[];
  /** How many do not apply. */
  readonly otherHarnesses: number;
  readonly published?: PublishedView;
  /** Failures first. Each has one entry of `reach` for each harness. */
  readonly files: readonly MatrixRow[];
  /** Where the harnesses start for the count of tokens, unless that is the project's root. */
  readonly folder?: string;
  /** Sums of tokens, for each harness. */
  readonly totals: readonly { readonly label: string; readonly tokens: readonly number[] }[];
}

export interface ProjectView {
  readonly root: string;
  readonly name: string;
  /** Failures first. Their `reach` holds only the harnesses that apply. */
  readonly files: readonly FileView[];
}

/** The instructions that apply at a file or folder: where harnesses differ, then each one's. */
export interface HereView {
  readonly label: string;
  readonly groups: readonly {
    readonly title: string;
    readonly rows: readonly {
      /** Absent where the row only says that there is none. */
      readonly path?: string;
      readonly label: string;
      readonly description?: string;
      readonly detail?: string;
    }[];
  }[];
}

export interface ReachRequests {
  'preamble/here': { params: { path: string }; result: HereView };
  /** By default only the harnesses that apply answer. `null` for a file that is no agent's. */
  'preamble/why': { params: { path: string; asksAll?: boolean }; result: FileView | null };
  'preamble/matrix': { params: MatrixParams; result: Matrix };
  'preamble/files': { params: object; result: ProjectView[] };
}
