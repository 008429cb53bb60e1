// Files that Preamble makes whole.
import type { Files } from '../files/files';
import { LIMITS } from '../files/limits';
import type { SourceFile } from '../files/source-file';
import { replaceFile } from '../host/replace-file';
import { t, type Message } from '../i18n';
import { describeFault } from '../model/unreadable';
import { absolute } from './places';
import { UsageError } from './terminal';

/** What is there now. What cannot be read is never taken for absent. */
export function ownFileAt(files: Files, typed: string): SourceFile | undefined {
  const file = files.read(absolute(typed));
  if (!file.fault) return file;
  if (file.fault === 'missing') return undefined;
  if (file.fault === 'folder') throw new UsageError(t('{0} is not a file.', typed));
  throw notWritten(typed, describeFault(file));
}

/** `present` is from `ownFileAt`, and the caller has made sure that Preamble wrote it. */
export function writeOwnFile(typed: string, present: SourceFile | undefined, text: string): void {
  const next = Buffer.from(text);
  if (present?.bytes().equals(next)) return;
  // It could be neither used nor written again.
  if (next.length > LIMITS.fileBytes)
    throw notWritten(typed, describeFault({ fault: 'too-large' }));
  const refusal = replaceFile(absolute(typed), present?.bytes(), next);
  if (refusal) throw notWritten(typed, refusal);
}

function notWritten(typed: string, reason: string | Message): UsageError {
  return new UsageError(t('{0} was not written. {1}', typed, reason));
}
