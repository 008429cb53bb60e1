import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import * as paths from '../files/paths';
import { t } from '../i18n';
import { writeFileAtomic } from '../packages';

class Refusal extends Error {}

/**
 * The one writer. Puts `next` in the place of `expected` in one step, with the file's mode, owner
 * and extended attributes; without `expected`, it makes a new file and the folders above it.
 * Otherwise it leaves all as it was, and gives the reason.
 */
export function replaceFile(
  path: string,
  expected: Buffer | undefined,
  next: Buffer,
): string | undefined {
  return refusalOf(() =>
    expected ? replace(fs.realpathSync(path), expected, next) : create(path, next),
  );
}

/** Removes the file if it still holds `expected`. Otherwise it gives the reason. */
export function removeFile(path: string, expected: Buffer): string | undefined {
  return refusalOf(() => {
    if (!fs.readFileSync(path).equals(expected))
      throw new Refusal(t('It changed while it was being checked.'));
    fs.unlinkSync(path);
  });
}

function refusalOf(work: () => void): string | undefined {
  try {
    work();
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    return t('It cannot be written ({0}).', (error as NodeJS.ErrnoException).code ?? String(error));
  }
}

function replace(real: string, expected: Buffer, next: Buffer): void {
  const { mode, uid, gid, nlink } = fs.statSync(real);
  if (nlink > 1)
    throw new Refusal(t('It has hard links, and replacing it would part it from them.'));
  // A rename would get past a read-only file, and so would root.
  if (!(mode & 0o222)) throw new Refusal(t('It is read-only.'));
  fs.accessSync(real, fs.constants.W_OK);
  const prepare = (draft: string): void => {
    keepOwner(draft, uid, gid);
    keepAttributes(real, draft);
  };
  put(real, next, () => fs.readFileSync(real).equals(expected), prepare);
}

function create(path: string, next: Buffer): void {
  const absent = paths.ancestors(paths.dirname(path)).filter((folder) => !isThere(folder));
  try {
    fs.mkdirSync(paths.dirname(path), { recursive: true });
    put(path, next, () => !isThere(path));
  } catch (error) {
    for (const folder of absent.filter(isThere)) fs.rmdirSync(folder);
    throw error;
  }
}

function isThere(path: string): boolean {
  return !!fs.lstatSync(path, { throwIfNoEntry: false });
}

function put(
  path: string,
  next: Buffer,
  isUnchanged: () => boolean,
  prepare?: (draft: string) => void,
): void {
  // The draft is filled here, as the library overlooks a short write and an owner that is lost.
  const fill = (draft: string): void => {
    prepare?.(draft);
    fs.truncateSync(draft);
    fs.writeFileSync(draft, next, { flag: 'r+', flush: true });
    if (!isUnchanged()) throw new Refusal(t('It changed while it was being checked.'));
  };
  writeFileAtomic().sync(path, '', { tmpfileCreated: fill, fsync: false });
}

function keepOwner(draft: string, uid: number, gid: number): void {
  const made = fs.statSync(draft);
  try {
    if (made.uid !== uid || made.gid !== gid) fs.chownSync(draft, uid, gid);
  } catch {
    throw new Refusal(t('Replacing it would change its owner or group.'));
  }
}

/** Node has no call for extended attributes or access lists, so the system's `cp` copies them. */
function keepAttributes(real: string, draft: string): void {
  if (process.platform === 'win32') return;
  const flags =
    process.platform === 'linux' ? ['--attributes-only', '--preserve=mode,xattr'] : ['-p'];
  // npm puts a project's own programs first on the PATH, and those must never run.
  const env = { PATH: '/usr/bin:/bin:/run/current-system/sw/bin' };
  if (spawnSync('cp', [...flags, real, draft], { env, stdio: 'ignore' }).status === 0) return;
  throw new Refusal(
    t('Any extended attributes would be lost: `cp {0}` failed or is missing.', flags.join(' ')),
  );
}
