import type { GitFacts } from '../../server/src/files/disk';
import type { MemoryDisk } from './memory-disk';
import { at } from './workspace';

/** Makes the disk's repository one with a single commit, of these files. Call it before any check. */
export function giveCommit(disk: MemoryDisk, texts: Record<string, string>) {
  const paths = Object.keys(texts);
  const git: GitFacts = {
    tracked: () => ({ items: paths.map((path) => ({ path, isLink: false })) }),
    staged: () => ({ items: [] }),
    committed: () => ({ items: paths.map((path) => ({ commit: 'first', path, after: path })) }),
    renames: () => ({ items: [] }),
    contents: (_, ids) => ({ items: ids.map((id) => [id, Buffer.from(texts[id]!)]) }),
  };
  disk.write(at('.git/index'), '');
  Object.assign(disk, { git });
}
