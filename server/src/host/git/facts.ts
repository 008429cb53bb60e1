import type { GitAnswer, GitChange, GitFacts } from '../../files/disk';
import { LIMITS } from '../../files/limits';
import { msg } from '../../i18n';
import { indexBy } from '../../lists';
import { blobsOf, git, GitError, gitLines } from './repository';

const STAGED = ['diff-index', '--cached', '-z'];
const COMMITTED = ['diff-tree', '-r', '-z', '--root'];
const PRESENT = ['rev-list', '--objects', '--missing=allow-any', '--ignore-missing', '--stdin'];
const RENAMES = ['--find-renames', '--diff-filter=R', '--name-status'];
/** A commit's id, or the modes, ids and status of a change and then its path. */
const RAW = /([\da-f]+)\0|:\d+ \d+ (?:0+|(\w+)) (?:0+|(\w+)) \w+\0([^\0]*)\0/gy;

/** By repository, the changes of each commit with its parents, so that a new commit costs only its own. */
const known = new Map<string, ReadonlyMap<string, readonly GitChange[]>>();

function orGap<T>(ask: () => GitAnswer<T>): GitAnswer<T> {
  try {
    return ask();
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    const gap =
      error.problem === 'no-git'
        ? msg('Git could not be run.')
        : msg('Git says: {0}', error.message);
    return { items: [], gap };
  }
}

/** Newest first, each with its parents. A repository without commits has no HEAD. */
function commitsOf(top: string, most: number): string[] {
  const args = ['rev-list', '--parents', '--ignore-missing', `--max-count=${most}`, 'HEAD', '--'];
  return git(top, args).toString().split('\n').slice(0, -1);
}

function changesIn(output: Buffer): GitChange[] {
  const changes: GitChange[] = [];
  let commit: string | undefined;
  for (const [, id, before, after, path] of output.toString().matchAll(RAW)) {
    if (path === undefined) commit = id;
    else changes.push({ commit, path, before, after });
  }
  return changes;
}

function committed(top: string): GitAnswer<GitChange> {
  const lines = commitsOf(top, LIMITS.commits);
  const idOf = (line: string): string => line.split(' ', 1).join();
  const earlier = known.get(top);
  const input = lines.flatMap((line) => (earlier?.has(line) ? [] : `${idOf(line)}\n`)).join('');
  const output = git(top, [...COMMITTED, '--stdin', '--no-renames'], input);
  const fresh = indexBy(changesIn(output), ({ commit }) => commit);
  const all = new Map(
    lines.map((line) => [line, earlier?.get(line) ?? fresh.get(idOf(line)) ?? []]),
  );
  known.set(top, all);
  const isCut = lines.length === LIMITS.commits;
  return {
    items: [...all.values()].flat(),
    gap: isCut ? msg('Only the last {0} commits were searched.', LIMITS.commits) : undefined,
  };
}

/** A partial clone would try to fetch each one that it lacks, so it is asked first which it has. */
function contents(top: string, ids: readonly string[]): GitAnswer<readonly [string, Buffer]> {
  const present =
    git(top, PRESENT, `${ids.join('\n')}\n`)
      .toString()
      .match(/^\w+/gm) ?? [];
  return {
    items: [...blobsOf(top, present)].flatMap(([id, bytes]) =>
      bytes === 'too-large' ? [] : [[id, bytes] as const],
    ),
    gap:
      present.length < ids.length
        ? msg('This clone lacks the contents of earlier commits.')
        : undefined,
  };
}

export const gitFacts: GitFacts = {
  tracked: (top) =>
    orGap(() => ({
      items: gitLines(top, ['ls-files', '-z', '--stage']).map((line) => ({
        path: line.slice(line.indexOf('\t') + 1),
        isLink: line.startsWith('120000'),
      })),
    })),

  staged: (top) =>
    orGap(() => ({
      items:
        commitsOf(top, 1).length > 0
          ? changesIn(git(top, [...STAGED, '--no-renames', 'HEAD', '--']))
          : [],
    })),

  committed: (top) => orGap(() => committed(top)),

  renames: (top, commit) =>
    orGap(() => {
      const args = commit ? [...COMMITTED, '--no-commit-id'] : STAGED;
      const output = git(top, [...args, ...RENAMES, commit ?? 'HEAD', '--']).toString();
      const found = [...output.matchAll(/R\d+\0([^\0]*)\0([^\0]*)\0/g)];
      return { items: found.map(([, from = '', to = '']) => ({ from, to })) };
    }),

  contents: (top, ids) => orGap(() => contents(top, ids)),
};
