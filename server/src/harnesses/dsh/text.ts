import type { SourceFile } from '../../files/source-file';

/** dsh takes a file for binary if it has a NUL in this many first bytes. */
const SAMPLE_BYTES = 8192;

export const REMINDER_OPEN = '<system-reminder>';
export const REMINDER_CLOSE = '</system-reminder>';

/** Whether dsh's file system gives the file's text. If not, the file is skipped without a word. */
export function isReadableText(file: SourceFile): boolean {
  return (
    file.isUtf8 && !(file.content.hasNul && file.bytes().subarray(0, SAMPLE_BYTES).includes(0))
  );
}
