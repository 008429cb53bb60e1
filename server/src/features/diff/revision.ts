// A project's files at a git revision, with git's failures in words.
import type { Project } from '../../engine';
import * as paths from '../../files/paths';
import { GitError, Repository } from '../../host/git/repository';
import { RevisionDisk } from '../../host/git/revision-disk';
import { t } from '../../i18n';
import { ProofError } from '../shared/proof-error';

/** Throws a `ProofError` if git could not give a file that the work read. */
export function atRevision<T>(
  project: Project,
  ref: string,
  work: (disk: RevisionDisk, commit: string) => T,
): T {
  const { files, root, workspace } = project;
  const { repository, commit } = revisionOf(project, ref);
  return explainingFailure(root, ref, () => {
    const homes = project.machine.home === workspace.settings.machine.home ? project.homes : [];
    const privateFolders = homes.map(({ folder }) => files.realPath(folder));
    const disk = new RevisionDisk(files.disk, repository, commit, privateFolders);
    const result = work(disk, commit);
    disk.assertComplete();
    return result;
  });
}

/** The commit that a ref names now. Where `files` follows the disk, it then follows the refs too. */
export function revisionOf(
  { files, root }: Project,
  ref: string,
): { repository: Repository; commit: string } {
  const listAll = (folder: string): void => {
    for (const { name, kind } of files.list(folder)) {
      if (kind === 'folder') listAll(paths.child(folder, name));
    }
  };
  return explainingFailure(root, ref, () => {
    const repository = Repository.around(files.realPath(root));
    for (const folder of repository.gitFolders) {
      files.list(folder);
      for (const store of ['refs', 'reftable']) listAll(paths.child(folder, store));
    }
    return { repository, commit: repository.commitOf(ref) };
  });
}

function explainingFailure<T>(root: string, ref: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof GitError ? new ProofError(explain(error, root, ref)) : error;
  }
}

function explain({ problem, message }: GitError, root: string, ref: string): string {
  switch (problem) {
    case 'no-git':
      return t('git could not be started, and comparing with a revision needs it: {0}', message);
    case 'no-repository':
      return t('{0} is not in a git repository, so there is no revision to compare with.', root);
    case 'no-commits':
      return t('This repository has no commits yet, so there is no revision to compare with.');
    case 'bad-ref':
      return t('`{0}` is not a commit in this repository.', ref);
    case 'unfetched':
      return t(
        '`{0}` is not a commit in this repository. In a shallow clone, fetch it first.',
        ref,
      );
    case 'failed':
      return t('git could not read `{0}`: {1}', ref, message);
  }
}
