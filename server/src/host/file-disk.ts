import fs from 'node:fs';
import { join } from 'node:path';
import type { Disk, Entry, EntryKind, ReadFault } from '../files/disk';
import { LIMITS } from '../files/limits';

function kindOfStat(stat: fs.Stats | fs.Dirent): EntryKind {
  if (stat.isFile()) return 'file';
  if (stat.isDirectory()) return 'folder';
  return stat.isSymbolicLink() ? 'link' : 'special';
}

function faultOf(error: unknown): ReadFault {
  const { code } = error as NodeJS.ErrnoException;
  return { fault: code === 'ENOENT' || code === 'ENOTDIR' ? 'missing' : 'unreadable', code };
}

function readOpenFile(descriptor: number): Buffer | ReadFault {
  const stat = fs.fstatSync(descriptor);
  if (!stat.isFile()) return { fault: 'special' };
  if (stat.size > LIMITS.fileBytes) return { fault: 'too-large' };
  const bytes = Buffer.allocUnsafe(stat.size);
  return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, stat.size, 0));
}

/** The real disk, without what git knows of it. */
export const fileDisk: Disk = {
  caseBlind: process.platform === 'win32' || process.platform === 'darwin',

  kindOf(path: string): EntryKind | undefined {
    try {
      const stat = fs.lstatSync(path, { throwIfNoEntry: false });
      return stat && kindOfStat(stat);
    } catch {
      return undefined;
    }
  },

  list(folder: string): Entry[] | ReadFault {
    try {
      return fs.readdirSync(folder, { withFileTypes: true }).map((entry) => {
        // A folder that Windows syncs with a cloud is listed as a link, and is none.
        const own = entry.isSymbolicLink() && fileDisk.kindOf(join(folder, entry.name));
        return { name: entry.name, kind: own || kindOfStat(entry) };
      });
    } catch (error) {
      return faultOf(error);
    }
  },

  read(path: string): Buffer | ReadFault {
    let descriptor: number | undefined;
    try {
      // Non-blocking, so a file that became a pipe since it was listed cannot hang the run.
      descriptor = fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
      return readOpenFile(descriptor);
    } catch (error) {
      return faultOf(error);
    } finally {
      if (descriptor !== undefined) fs.closeSync(descriptor);
    }
  },

  readLink(path: string): string | undefined {
    try {
      return fs.readlinkSync(path);
    } catch {
      return undefined;
    }
  },
};
