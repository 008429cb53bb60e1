import type { GitFacts } from '../../files/disk';
import { LIMITS } from '../../files/limits';
import { git, GitError, gitLines } from './repository';

function orNothing<T>(ask: () => T[]): T[] {
  try {
    return ask();
  } catch (error) {
    if (error instanceof GitError) return [];
    throw error;
  }
}

export const gitFacts: GitFacts = {
  tracked: (top) =>
    orNothing(() => gitLines(top, ['ls-files', '-z', '--stage'])).map((line) => ({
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
      return gitLines(top, ['diff-tree', ...flags], commits);
    }),
};
