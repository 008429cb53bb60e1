import type { GitFacts } from '../../files/disk';
import { LIMITS } from '../../files/limits';
import { git, GitError } from './repository';

function orNothing<T>(ask: () => T[]): T[] {
  try {
    return ask();
  } catch (error) {
    if (error instanceof GitError) return [];
    throw error;
  }
}

const linesOf = (output: Buffer): string[] => output.toString().split('\0').slice(0, -1);

export const gitFacts: GitFacts = {
  tracked: (top) =>
    orNothing(() => linesOf(git(top, ['ls-files', '-z', '--stage']))).map((line) => ({
      path: line.slice(line.indexOf('\t') + 1),
      isLink: line.startsWith('120000'),
    })),

  deleted: (top) =>
    orNothing(() => {
      const commits = git(top, ['rev-list', `--max-count=${LIMITS.commits}`, 'HEAD']).toString();
      const flags = [
        '--stdin',
        '-r',
        '-z',
        '--no-commit-id',
        '--no-renames',
        '--name-only',
        '--diff-filter=D',
      ];
      return linesOf(git(top, ['diff-tree', ...flags], commits));
    }),
};
