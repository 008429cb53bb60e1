import fs from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import { Files } from '../files/files';
import * as paths from '../files/paths';
import { t } from '../i18n';
import { absolute } from './places';
import { UsageError } from './terminal';

/** For a file that Preamble makes whole. A reader never finds it half written. */
export function writeOwnFile(files: Files, typed: string, text: string): void {
  const path = absolute(typed);
  if (files.exists(path) && !files.isFile(path))
    throw new UsageError(t('{0} is not a file.', typed));
  try {
    fs.mkdirSync(paths.dirname(path), { recursive: true });
    writeFileAtomic.sync(path, text);
  } catch (error) {
    const { code = '?' } = error as NodeJS.ErrnoException;
    throw new UsageError(t('{0} could not be written ({1}).', typed, code));
  }
}
