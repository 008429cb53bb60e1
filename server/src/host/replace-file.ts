import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import * as paths from '../files/paths';
import { t } from '../i18n';
import type { Change, Occupant } from '../model/change';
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

/**
 * Removes the file if it still holds `expected`, and the folders that this empties, up to and with
 * `top`. Otherwise it gives the reason.
 */
export function removeFile(path: string, expected: Buffer, top: string): string | undefined {
  return refusalOf(() => {
    if (!fs.readFileSync(path).equals(expected))
      throw new Refusal(t('It changed while it was being checked.'));
    fs.unlinkSync(path);
    for (const folder of paths.descent(top, paths.dirname(path)).toReversed()) {
      if (!fs.lstatSync(folder).isDirectory() || fs.readdirSync(folder).length > 0) break;
      fs.rmdirSync(folder);
    }
  });
}

/**
 * Makes all the changes below `root`, or none: what it removes waits in a folder there until the
 * last one is made. Gives the path that failed with the reason, then any that could not be put back.
 */
export function applyChanges(
  root: string,
  changes: readonly Change[],
): { path: string; reason: string }[] {
  const modes = changes.map(({ after }) =>
    after?.kind === 'file' && after.from
      ? fs.statSync(after.from, { throwIfNoEntry: false })?.mode
      : undefined,
  );
  const done: [path: string, undo: () => void][] = [];
  let bin: string | undefined;
  const failures: { path: string; reason: string }[] = [];
  const attempt = (path: string, work: () => void): boolean => {
    const reason = refusalOf(work);
    if (reason) failures.push({ path, reason });
    return !reason;
  };
  const isMade = changes.every(({ path, before, after }, index) =>
    attempt(path, () => {
      if (before?.kind === 'file' && after?.kind === 'file') {
        replace(path, before.bytes, after.bytes);
        done.push([path, () => replace(path, after.bytes, before.bytes)]);
      } else if (before) {
        requireRemovable(path, before);
        const kept = paths.child(
          (bin ??= fs.mkdtempSync(paths.child(root, '.preamble-'))),
          `${index}`,
        );
        fs.renameSync(path, kept);
        done.push([path, () => fs.renameSync(kept, path)]);
      } else if (after) {
        for (const folder of paths
          .descent(root, paths.dirname(path))
          .filter((each) => !isThere(each))) {
          fs.mkdirSync(folder);
          done.push([folder, () => fs.rmdirSync(folder)]);
        }
        if (after.kind === 'link') makeLink(path, after.target, changes);
        else if (after.kind === 'file') create(path, after.bytes);
        done.push([path, () => fs.unlinkSync(path)]);
      }
      const mode = modes[index];
      if (mode === undefined) return;
      const old = fs.statSync(path).mode;
      fs.chmodSync(path, mode);
      done.push([path, () => fs.chmodSync(path, old)]);
    }),
  );
  if (!isMade) for (const [path, undo] of done.reverse()) attempt(path, undo);
  // What could not be put back is still in there.
  if (bin && failures.length <= 1) fs.rmSync(bin, { recursive: true });
  return failures;
}

function requireRemovable(path: string, expected: Occupant): void {
  const stats = fs.lstatSync(path);
  const isAsExpected =
    expected.kind === 'folder'
      ? stats.isDirectory() && fs.readdirSync(path).length === 0
      : expected.kind === 'link'
        ? stats.isSymbolicLink() && fs.readlinkSync(path) === expected.target
        : stats.isFile() && fs.readFileSync(path).equals(expected.bytes);
  if (!isAsExpected) throw new Refusal(t('It changed while it was being checked.'));
  if (!(stats.mode & 0o222)) throw new Refusal(t('It is read-only.'));
}

/** Windows must be told what a link leads to, which may not have been made yet. */
function makeLink(path: string, target: string, changes: readonly Change[]): void {
  const real = paths.resolve(paths.dirname(path), target);
  const isFile =
    changes.some((change) => change.path === real && change.after) ||
    fs.statSync(real, { throwIfNoEntry: false })?.isFile();
  fs.symlinkSync(target, path, isFile ? 'file' : 'dir');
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
