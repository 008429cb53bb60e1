import type { GitAnswer, GitFacts } from '../../files/disk';
import { LIMITS } from '../../files/limits';
import { msg } from '../../i18n';
import { git, GitError, gitLines } from './repository';

const DELETIONS = [
  '--stdin',
  '-r',
  '-z',
  '--no-commit-id',
  '--no-renames',
  '--name-only',
  '--diff-filter=D',
];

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

export const gitFacts: GitFacts = {
  tracked: (top) =>
    orGap(() => ({
      items: gitLines(top, ['ls-files', '-z', '--stage']).map((line) => ({
        path: line.slice(line.indexOf('\t') + 1),
        isLink: line.startsWith('120000'),
      })),
    })),

  deleted: (top) =>
    orGap(() => {
      // A repository without commits has no HEAD, and has deleted nothing.
      const newest = [
        'rev-list',
        '--ignore-missing',
        `--max-count=${LIMITS.commits}`,
        'HEAD',
        '--',
      ];
      const commits = git(top, newest).toString();
      const isCut = commits.split('\n').length > LIMITS.commits;
      return {
        items: gitLines(top, ['diff-tree', ...DELETIONS], commits),
        gap: isCut ? msg('Only the last {0} commits were searched.', LIMITS.commits) : undefined,
      };
    }),
};
