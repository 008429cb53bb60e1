// The lines that tell a harness without rules where one is. They are for the model, so not translated.
import type { FileEdit } from '../../files/edited-disk';
import { fileOf } from '../../files/source-file';
import type { Draft } from './draft';
import { rewriting } from './members';
import { passagesOf } from './passages';

export function isPointer(key: string): boolean {
  return /^- Before you (?:start|work on .*), read `[^`]*`\.$/.test(key);
}

/** Pointers stand together, under a heading that parts them from the section before. */
export function pointing(
  draft: Draft,
  path: string,
  rule: string,
  globs: readonly string[],
): [string, FileEdit] {
  const matched = globs.map((glob) => `\`${glob}\``).join(', ');
  const line = `- Before you ${matched ? `work on files that match ${matched}` : 'start'}, read \`${rule}\`.`;
  const file = draft.files.tryRead(path) ?? fileOf(path, '');
  const { text, eol } = file;
  const last = passagesOf(file).findLast(({ key }) => isPointer(key));
  if (last) return rewriting(file, text.slice(0, last.end) + eol + line + text.slice(last.end));
  const gap = text.trim() ? (text.endsWith('\n') ? eol : eol + eol) : '';
  return rewriting(file, text + gap + ['## Rules in other files', '', line, ''].join(eol));
}
