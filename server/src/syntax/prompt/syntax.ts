// What every piece of a prompt file has in common.
import type { Range } from '../../files/source-file';
import { excerpt, joined, msg, type Message } from '../../i18n';
import { nearest } from '../nearest';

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
}

export const VARIABLE_NAME = String.raw`[\p{L}_][\p{L}\p{M}\p{N}_.\-]*`;

export function isVariableName(text: string): boolean {
  return new RegExp(`^${VARIABLE_NAME}$`, 'u').test(text);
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
  const meant = nearest(word.name, known);
  if (meant === undefined) return faultAt(word, message, kind);
  return { ...faultAt(word, joined(message, didYouMean(meant)), kind), meant };
}

export function didYouMean(name: string): Message {
  return msg('Did you mean `{0}`?', excerpt(name));
}
