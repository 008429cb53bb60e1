// Whether an author meant the `$1` or the !`command` in a body to act, or only to be read.
import type { Range, SourceFile } from '../files/source-file';
import { markdownOf } from './markdown';

export interface Wording {
  /** Whether the file is meant to be given arguments, so that a bare `$1` may well stand for one. */
  readonly takesArguments: boolean;
}

/** A higher number needs more words than arguments have. */
const PLACEHOLDER = /^\$\d$/;
const PRICE_TAIL =
  /^(?:[.,]\d|\/(?:mo|y|h|day|user|seat|M\b|1|K\b|GB)|[-–]\$?\d|\+| (?:per|million|billion|USD)\b)/;
const SHELL = /^(?:|sh|bash|zsh|shell|console|text|txt|md|markdown)$/i;
const SHOWS_MARKDOWN = /^(?:md|markdown|mdx|ya?ml)$/i;
const STAND_IN = /^(?:command|cmd|\.\.\.|…|<.*>|(?:your|my|some|shell|bash)[- ].*)$/i;

interface Fence {
  readonly language: string;
  /** Its text up to the place that is asked about. */
  readonly before: string;
}

function fenceAt(file: SourceFile, offset: number): Fence | undefined {
  const code = markdownOf(file).codeAt(offset);
  if (code?.kind !== 'fence') return undefined;
  const before = file.text.slice(code.start, offset);
  return { language: /(?:```+|~~~+) *([^\s`]*)/.exec(before)?.[1] ?? '', before };
}

export function isLiteralArgument(
  file: SourceFile,
  at: Range,
  { takesArguments }: Wording,
): boolean {
  const { text } = file;
  if (!PLACEHOLDER.test(text.slice(at.start, at.end))) return false;
  const line = file.lineAt(at.start);
  const head = text.slice(Math.max(line.start, at.start - 300), at.start);
  if (PRICE_TAIL.test(text.slice(at.end, at.end + 10))) return true;
  if (/\b(?:g?awk|perl)\b[^|]*'[^']*$/.test(head)) return true;
  const fence = fenceAt(file, at.start);
  if (!takesArguments) return !!fence || !!markdownOf(file).codeAt(at.start);
  if (!fence) return false;
  const isInFunction = /\(\) *\{(?:(?!\n\s*\})[^])*$/.test(fence.before.slice(-2000));
  const isParameter =
    /\b(?:WHERE|VALUES|SET|AND|LIMIT)\b|\.replace(?:All)?\(/.test(head) &&
    !SHELL.test(fence.language);
  return isInFunction || isParameter;
}

/** `at` holds the `!` and both backticks. */
export function isExampleCommand(file: SourceFile, at: Range): boolean {
  if (STAND_IN.test(file.text.slice(at.start + 2, at.end - 1).trim())) return true;
  const code = markdownOf(file).codeAt(at.start);
  if (code?.kind === 'span') return true;
  const fence = fenceAt(file, at.start);
  return !!fence && (SHOWS_MARKDOWN.test(fence.language) || /\n---\r?\n[\w-]+:/.test(fence.before));
}
