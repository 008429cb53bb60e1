// Asks git about a repository, with plumbing commands alone. None of them writes, and none runs a
// program that the repository names: no hook, filter, monitor, pager or transport.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { LIMITS } from '../../files/limits';
import * as paths from '../../files/paths';

export class GitError extends Error {
  constructor(
    readonly problem:
      'no-git' | 'no-repository' | 'no-commits' | 'bad-ref' | 'unfetched' | 'failed',
    detail = '',
  ) {
    super(detail);
  }
}

export interface TreeEntry {
  /** From the repository's top, with forward slashes. */
  readonly path: string;
  readonly kind: 'file' | 'link' | 'submodule';
  readonly id: string;
}

const KINDS: Record<string, TreeEntry['kind']> = { '120000': 'link', '160000': 'submodule' };
const SAFE = ['--no-pager', '--literal-pathspecs', '-c', 'core.fsmonitor=false'];
const ENVIRONMENT = {
  // A hook that calls Preamble has these set for a folder of its own.
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
  // A partial clone would fetch what it lacks.
  GIT_NO_LAZY_FETCH: '1',
  GIT_ALLOW_PROTOCOL: '',
  GIT_OPTIONAL_LOCKS: '0',
  LC_ALL: 'C',
};

export function git(folder: string, args: readonly string[], input?: string): Buffer {
  const { error, status, stdout, stderr } = spawnSync('git', [...SAFE, '-C', folder, ...args], {
    // Windows would look for `git` in the working folder first.
    cwd: paths.dirname(process.execPath),
    env: { ...process.env, ...ENVIRONMENT },
    input,
    maxBuffer: Infinity,
    windowsHide: true,
  });
  if (status === 0) return stdout;
  if (error && status === null) throw new GitError('no-git', error.message);
  const detail = stderr.toString().split('\n', 1)[0] ?? '';
  throw new GitError(detail.includes('not a git repository') ? 'no-repository' : 'failed', detail);
}

/** For a command with `-z`. */
export function gitLines(folder: string, args: readonly string[], input?: string): string[] {
  return git(folder, args, input).toString().split('\0').slice(0, -1);
}

export class Repository {
  private constructor(
    readonly top: string,
    /** The folders that hold its refs: a linked worktree has one of its own, and the shared one. */
    readonly gitFolders: readonly string[],
    private readonly isShallow: boolean,
  ) {}

  /** The repository that holds `folder`, which is a real path. */
  static around(folder: string): Repository {
    const facts = ['--is-shallow-repository', '--git-dir', '--git-common-dir', '--show-cdup'];
    const [shallow, own, shared, up] = git(folder, ['rev-parse', ...facts])
      .toString()
      .split('\n');
    const gitFolders = [own, shared].map((each) => paths.resolve(folder, each));
    return new Repository(paths.resolve(folder, up), gitFolders, shallow === 'true');
  }

  commitOf(ref: string): string {
    // Git would take these for an option, a negation, or more than one line of input.
    if (/^[-^]|[\0\r\n]|^$/.test(ref)) throw new GitError('bad-ref');
    const resolve = (name: string): string | undefined =>
      /^[0-9a-f]+(?=\n$)/.exec(
        git(this.top, ['cat-file', '--batch-check=%(objectname)'], `${name}\n`).toString(),
      )?.[0];
    const object = resolve(ref);
    const commit = object && resolve(`${object}^{commit}`);
    if (commit) return commit;
    if (this.isShallow) throw new GitError('unfetched');
    const hasCommits = git(this.top, ['rev-list', '--max-count=1', '--all']).length > 0;
    throw new GitError(hasCommits ? 'bad-ref' : 'no-commits');
  }

  tree(commit: string): TreeEntry[] {
    return gitLines(this.top, ['ls-tree', '-r', '-z', commit]).map((line) => {
      const tab = line.indexOf('\t');
      const [mode = '', , id = ''] = line.slice(0, tab).split(' ');
      return { path: line.slice(tab + 1), kind: KINDS[mode] ?? 'file', id };
    });
  }

  /** Ignored files and folders, and what is untracked below `privateFolders`. */
  localPaths(privateFolders: readonly string[]): string[] {
    const others = ['ls-files', '-z', '--others', '--directory'];
    return [
      ...gitLines(this.top, [...others, '--ignored', '--exclude-standard']),
      ...(privateFolders.length > 0
        ? gitLines(this.top, [...others, '--', ...privateFolders])
        : []),
    ].map((path) => path.replace(/\/$/, ''));
  }

  /** What a sparse checkout leaves out. */
  skippedPaths(): string[] {
    return gitLines(this.top, ['ls-files', '-z', '-t'])
      .filter((line) => line.startsWith('S '))
      .map((line) => line.slice(2));
  }

  /** Those of the files whose line endings git converts on their way in or out. */
  withConvertedEndings(files: readonly string[]): Set<string> {
    const setting = ['config', '--default', 'false', '--get', 'core.autocrlf'];
    const isAutomatic = /^(?:true|input|yes|on|1)$/im.test(git(this.top, setting).toString());
    const fields = gitLines(
      this.top,
      ['check-attr', '-z', '--stdin', 'text', 'eol'],
      files.join('\0'),
    );
    return new Set(
      files.filter((_, index) => {
        const [text, eol] = [fields[index * 6 + 2], fields[index * 6 + 5]];
        if (text === 'unset') return false;
        return isAutomatic || text !== 'unspecified' || eol === 'lf' || eol === 'crlf';
      }),
    );
  }

  /** Whether a filter made the working file from this very blob, and nobody has touched it since. */
  isFilteredFrom({ path, id }: TreeEntry): boolean {
    const fields = gitLines(
      this.top,
      ['check-attr', '-z', '--stdin', 'filter', 'ident', 'working-tree-encoding'],
      path,
    );
    if (!fields.some((value, index) => index % 3 === 2 && !/^un(?:set|specified)$/.test(value)))
      return false;
    // Asking git whether it has changed would run the filter.
    const indexed = git(this.top, ['ls-files', '--stage', '--debug', '--', path]).toString();
    const { mtimeMs, size } = fs.statSync(paths.join(this.top, path));
    return [` ${id} 0\t`, `mtime: ${Math.floor(mtimeMs / 1000)}:`, `size: ${size}\t`].every(
      (fact) => indexed.includes(fact),
    );
  }
}

/** By id. One that this clone lacks is left out. */
export function blobsOf(top: string, ids: readonly string[]): Map<string, Buffer | 'too-large'> {
  const blobs = new Map<string, Buffer | 'too-large'>();
  const wanted: { id: string; size: number }[] = [];
  const sizes = git(top, ['cat-file', '--batch-check'], `${ids.join('\n')}\n`).toString();
  for (const [, id = '', size] of sizes.matchAll(/^(\w+) blob (\d+)$/gm)) {
    if (Number(size) > LIMITS.fileBytes) blobs.set(id, 'too-large');
    else wanted.push({ id, size: Number(size) });
  }
  const output = git(top, ['cat-file', '--batch'], wanted.map(({ id }) => `${id}\n`).join(''));
  let offset = 0;
  for (const { id, size } of wanted) {
    const start = output.indexOf('\n', offset) + 1;
    blobs.set(id, output.subarray(start, start + size));
    offset = start + size + 1;
  }
  return blobs;
}
