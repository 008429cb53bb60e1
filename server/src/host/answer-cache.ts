// The answers of earlier runs, a small file each in the user's cache. It holds only names of skills.
import fs from 'node:fs';
import * as paths from '../files/paths';
import type { Machine } from '../model/session';

function cacheFolderOf({ home, env, platform }: Machine): string {
  const given = env.XDG_CACHE_HOME ?? (platform === 'win32' ? env.LOCALAPPDATA : undefined);
  if (given && paths.isAbsolute(given)) return given;
  return paths.join(home, platform === 'darwin' ? 'Library/Caches' : '.cache');
}

/** A file that cannot be read or written only costs another request. */
export class DiskCache {
  private readonly folder: string;

  constructor(machine: Machine) {
    this.folder = paths.join(cacheFolderOf(machine), 'preamble', 'answers');
  }

  get(key: string): readonly string[] | undefined {
    try {
      const kept: unknown = JSON.parse(fs.readFileSync(paths.child(this.folder, key), 'utf8'));
      return Array.isArray(kept) && kept.every((each) => typeof each === 'string')
        ? kept
        : undefined;
    } catch {
      return undefined;
    }
  }

  set(key: string, loaded: readonly string[]): void {
    try {
      fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      fs.writeFileSync(paths.child(this.folder, key), JSON.stringify(loaded));
    } catch {
      // As above.
    }
  }
}
