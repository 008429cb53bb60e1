import { createHash } from 'node:crypto';
import type { Disk, ReadFault } from '../../files/disk';
import * as paths from '../../files/paths';
import { blobsOf, GitError, type Repository, type TreeEntry } from './repository';

/** Starting git costs far more than reading a skill, so files of one name are fetched together. */
const BATCH = 200;
const SHA1_DIGITS = 40;

/** The bytes that a revision's files would have in this working tree. */
export class Checkout {
  private readonly blobs = new Map<string, Buffer | 'too-large'>();
  private converted?: ReadonlySet<string>;

  constructor(
    private readonly working: Disk,
    private readonly repository: Repository,
    private readonly tree: readonly TreeEntry[],
  ) {}

  /** Throws a `GitError` if the clone lacks the file. */
  read(entry: TreeEntry): Buffer | ReadFault {
    const saved = this.saved(entry);
    if (saved && hasId(saved, entry.id)) return saved;
    const isConverted = saved?.includes('\r\n') && this.hasConvertedEndings(entry);
    if (saved && isConverted && hasId(withEndings(saved, '\n'), entry.id)) return saved;
    if (saved && this.repository.isFilteredFrom(entry)) return saved;
    const blob = this.blob(entry);
    if (blob === 'too-large') return { fault: blob };
    return isConverted && !blob.includes('\r\n') ? withEndings(blob, '\r\n') : blob;
  }

  /** Whether a plain file holds the entry's bytes. For a link, the checkout then has no links. */
  isAsSaved(entry: TreeEntry): boolean {
    const saved = this.saved(entry);
    return !!saved && hasId(saved, entry.id);
  }

  private saved({ path }: TreeEntry): Buffer | undefined {
    const absolute = paths.join(this.repository.top, path);
    const bytes = this.working.kindOf(absolute) === 'file' && this.working.read(absolute);
    return bytes && !('fault' in bytes) ? bytes : undefined;
  }

  private hasConvertedEndings({ path }: TreeEntry): boolean {
    this.converted ??= this.repository.withConvertedEndings(this.tree.map((each) => each.path));
    return this.converted.has(path);
  }

  private blob(entry: TreeEntry): Buffer | 'too-large' {
    if (!this.blobs.has(entry.id)) {
      const name = `/${paths.basename(entry.path)}`;
      const alike = this.tree
        .slice(this.tree.indexOf(entry) + 1)
        .filter(
          ({ path, kind, id }) => kind === 'file' && path.endsWith(name) && !this.blobs.has(id),
        )
        .slice(0, BATCH);
      const fetched = blobsOf(
        this.repository.top,
        [entry, ...alike].map(({ id }) => id),
      );
      for (const [id, blob] of fetched) this.blobs.set(id, blob);
    }
    const blob = this.blobs.get(entry.id);
    if (!blob) throw new GitError('failed', `missing object ${entry.id} (${entry.path})`);
    return blob;
  }
}

function hasId(bytes: Buffer, id: string): boolean {
  const hash = createHash(id.length === SHA1_DIGITS ? 'sha1' : 'sha256');
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest('hex') === id;
}

function withEndings(bytes: Buffer, ending: string): Buffer {
  return Buffer.from(bytes.toString('latin1').replace(/\r?\n/g, ending), 'latin1');
}
