// What every piece of a prompt file has in common.
import type { Range } from '../../files/source-file';
import type { Message } from '../../i18n';
import { allNearest } from '../nearest';

/** A name and exactly where it is written, without quotes or brackets. */
export interface Named extends Range {
  readonly name: string;
}

export interface PromptFault extends Range {
  /** A warning leaves the prompt fit to render. */
  readonly kind: 'error' | 'warning' | 'limit';
  /** Whole sentences. */
  readonly message: Message;
  /** What the range most likely should say. */
  readonly meant?: string;
  /** The names that it may be a slip for. */
  readonly near?: readonly string[];
}

export const VARIABLE_NAME = String.raw`[\p{L}_][\p{L}\p{M}\p{N}_.\-]*`;

export function isVariableName(text: string): boolean {
  return new RegExp(`^${VARIABLE_NAME}$`, 'u').test(text);
}

export function wordAt(name: string, start: number): Named {
  return { name, start, end: start + name.length };
}

export function unquoted(word: Named): Named {
  const { name, start } = word;
  return /^(["']).*\1$/.test(name) ? wordAt(name.slice(1, -1), start + 1) : word;
}

/** What stands before the first separator, and what stands after it. */
export function splitAt(word: Named, separator: string): [Named, Named | undefined] {
  const { name, start } = word;
  const index = name.indexOf(separator);
  if (index < 0) return [word, undefined];
  return [wordAt(name.slice(0, index), start), wordAt(name.slice(index + 1), start + index + 1)];
}

export function faultAt(
  { start, end }: Range,
  message: Message,
  kind: PromptFault['kind'] = 'error',
): PromptFault {
  return { kind, message, start, end };
}

/** A fault on a word that is not among `known`, with the nearest one suggested. */
export function unknownWord(
  word: Named,
  known: Iterable<string>,
  message: Message,
  kind: PromptFault['kind'] = 'error',
): PromptFault {
  return { ...faultAt(word, message, kind), near: allNearest(word.name, known) };
}
