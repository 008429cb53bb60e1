import type { Range } from '../../files/source-file';

export interface Suggestion {
  readonly label: string;
  readonly kind:
    | 'field'
    | 'value'
    | 'variable'
    | 'scope'
    | 'section'
    | 'tool'
    | 'keyword'
    | 'file'
    | 'folder'
    | 'snippet';
  /** What replaces the range, if it is more than the label. */
  readonly text?: string;
  /** One line of plain text. */
  readonly detail?: string;
  /** Markdown of our own, never a user's text. */
  readonly meaning?: string;
  /** Whether something else can be suggested right after it. */
  readonly continues?: boolean;
}

/** Best first. */
export interface Suggestions {
  readonly range: Range;
  readonly items: readonly Suggestion[];
}

export interface FieldHelp {
  readonly name: string;
  /** Markdown. */
  readonly meaning?: string;
  /** Which harnesses read it, as a sentence. */
  readonly readers?: string;
  /** Whether a harness that applies reads it. */
  readonly matters: boolean;
  readonly values?: readonly string[];
}
