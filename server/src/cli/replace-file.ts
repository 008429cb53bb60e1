import fs from 'node:fs';
import * as paths from '../files/paths';

/**
 * Puts `next` in the place of `expected`, and says whether the file still held that. It keeps the
 * file's mode, owner and links, and throws what the system throws.
 */
export function replaceFile(path: string, expected: Buffer, next: Buffer): boolean {
  const real = fs.realpathSync(path);
  // A rename would get past a read-only file.
  fs.accessSync(real, fs.constants.W_OK);
  const { mode, uid, gid, nlink } = fs.statSync(real);
  const isUnchanged = (): boolean => fs.readFileSync(real).equals(expected);
  if (nlink > 1) {
    // A rename would part it from its other names.
    if (!isUnchanged()) return false;
    fs.writeFileSync(real, next);
    return true;
  }
  const draft = paths.child(paths.dirname(real), `.preamble-${process.pid}-${Date.now()}.tmp`);
  try {
    fs.writeFileSync(draft, next, { flag: 'wx', mode: 0o600, flush: true });
    const made = fs.statSync(draft);
    if (made.uid !== uid || made.gid !== gid) fs.chownSync(draft, uid, gid);
    fs.chmodSync(draft, mode);
    if (!isUnchanged()) return false;
    fs.renameSync(draft, real);
    return true;
  } finally {
    fs.rmSync(draft, { force: true });
  }
}
