import type { Location, SourceFile } from '../files/source-file';
import { t, type Message } from '../i18n';

/** Why something is lost. A harness gives the cause; the rule named here turns it into a finding. */
export type CauseCode =
  | 'frontmatter' // skill/frontmatter
  | 'yaml' // skill/yaml
  | 'name-missing' // skill/name-missing
  | 'name-format' // skill/name-format
  | 'description-missing' // skill/description-missing
  | 'description-cut' // skill/description-length
  | 'field' // skill/field
  | 'location' // skill/location
  | 'shadowed' // skill/shadowed
  | 'catalog-budget' // skill/catalog-budget
  | 'subagent' // subagent/frontmatter
  | 'command' // command/invalid
  | 'argument' // body/argument
  | 'example-command' // body/example-command
  | 'command-not-allowed' // body/command-not-allowed
  | 'body-cut' // body/cut
  | 'tool-name' // reference/tool
  | 'scope' // scope/key
  | 'manifest' // plugin/manifest
  | 'unshipped' // plugin/instructions
  | 'budget' // instructions/budget
  | 'hidden' // instructions/overridden
  | 'unseen' // instructions/unseen
  | 'import' // instructions/import
  | 'phrase' // instructions/blocked
  | 'stripped' // instructions/stripped
  | 'encoding' // file/encoding
  | 'blocked' // file/hidden-text
  | 'limit' // file/limit
  | 'undefined-variable' // template/undefined
  | 'unused-variable' // template/unused
  | 'near-miss' // template/near-miss
  | 'tool' // prompt/tool
  | 'malformed-placeholder' // template/malformed
  | 'invalid-prompt' // prompt/invalid
  | 'prompt-budget' // prompt/budget
  | 'complete' // section/complete
  | 'composition' // dsh/config
  | 'upgrade' // harness/upgrade
  | 'config'; // harness/config

/** Worst first. */
export const SEVERITIES = ['error', 'warning', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];

export interface Link {
  readonly at: Location;
  /** What is there, in a few words. */
  readonly label: string;
}

export interface TextEdit extends Location {
  readonly text: string;
}

export interface Fix {
  readonly title: string;
  /** A safe fix is applied by `--fix` and on save. The others are only offered. */
  readonly safe: boolean;
  /** An edit to a file that does not exist creates it. */
  readonly edits: readonly TextEdit[];
  /** Removes the BOM of the finding's file, which no text edit can reach. */
  readonly removeBom?: boolean;
  /** Moves a file or folder, after the edits. */
  readonly move?: { readonly from: string; readonly to: string };
}

export function inserting({ path }: SourceFile, offset: number, text: string): TextEdit {
  return { path, start: offset, end: offset, text };
}

/** Adds whole lines at the end of a file. */
export function appending(file: SourceFile, lines: readonly string[]): TextEdit {
  const { text, eol, path } = file;
  const added = (text.endsWith('\n') ? '' : eol) + lines.join(eol) + eol;
  return { path, start: text.length, end: text.length, text: added };
}

export function replacing(title: string, at: Location, text: string, safe = false): Fix {
  return { title, safe, edits: [{ ...at, text }] };
}

export function moving(title: string, from: string, to: string): Fix {
  return { title, safe: false, edits: [], move: { from, to } };
}

/** Offers what was most likely meant. `shown` is how the title spells it. */
export function changeTo(at: Location, text: string, shown = text): Fix {
  return replacing(t('Change to `{0}`', shown), at, text);
}

/**
 * Causes with the same code, start and reason become one finding that names every harness:
 * "dsh and Codex will EFFECT: REASON ADVICE".
 */
export interface Cause {
  readonly code: CauseCode;
  readonly at: Location;
  /** `error` where the harness drops the file or refuses to start. */
  readonly severity: Severity;
  /** Completes "dsh will …": "skip this skill". Without it, the message is the reason alone. */
  readonly effect?: Message;
  /** One whole sentence that names no harness, so that harnesses can share it. */
  readonly reason: Message;
  readonly advice?: Message;
  /** By how much a budget is passed, where `at` is not the text that is lost. */
  readonly size?: number;
  /** The first is the file responsible, where that is another: the winner, the setting. */
  readonly related?: readonly Link[];
  /** Repairs that only the harness can know. Rules add those that follow from the text alone. */
  readonly fixes?: readonly Fix[];
}

/** What a harness does about a fault. */
export type Outcome = Pick<Cause, 'severity' | 'effect'>;

export type Details = Pick<Cause, 'advice' | 'fixes' | 'related'>;

export function warning(
  code: CauseCode,
  at: Location,
  effect: Message,
  reason: Message,
  details: Details = {},
): Cause {
  return { code, at, severity: 'warning', effect, reason, ...details };
}

/** For input past one of Preamble's own limits. */
export function limitCause(at: Location, reason: Message): Cause {
  return { code: 'limit', at, severity: 'error', reason };
}
