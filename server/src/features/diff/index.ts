import { Project, withoutHome, Workspace } from '../../engine';
import { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { GitError, Repository } from '../../host/git/repository';
import { RevisionDisk } from '../../host/git/revision-disk';
import { msg, t } from '../../i18n';
import { distinctBy, groupBy, sum } from '../../lists';
import { ProofError } from '../shared/proof-error';
import { quotedWords } from '../shared/quote';
import { TOKEN_ENCODING } from '../shared/tokens';
import type { Change, RevisionDiff, Sides, TargetDiff, Uncompared } from './report';
import { RunComparer, type RunDiff, type Start } from './runs';

type Comparison = Pick<RevisionDiff, 'targets' | 'unchecked'>;

/**
 * What changes in the model's input from a git revision to the project's files now. What `isShared`
 * is worked out without any home that lies outside the project, at either time.
 */
export function diffSince(project: Project, ref: string, isShared = false): RevisionDiff {
  const { files, root, workspace } = project;
  const { repository, commit } = revisionOf(project, ref);
  return explainingFailure(root, ref, () => {
    const homes = project.machine.home === workspace.settings.machine.home ? project.homes : [];
    const privateFolders = homes.map(({ folder }) => files.realPath(folder));
    const disk = new RevisionDisk(files.disk, repository, commit, privateFolders);
    const hasLoss = (target: TargetDiff): number => Math.sign(lossesOf(target));
    const all = diffProjects(project, new Files(disk), isShared);
    disk.assertComplete();
    const targets = all.flatMap((each) => each.targets).sort((a, b) => hasLoss(b) - hasLoss(a));
    const losses = sum(targets.map(lossesOf));
    const submodules = disk.unreadSubmodules().map(({ path, message }): Uncompared => {
      return { path, reason: msg('git could not read `{0}`: {1}', ref, message) };
    });
    const unchecked = distinctBy(
      [...all.flatMap((each) => each.unchecked), ...submodules],
      ({ path, reason }) => `${path}\n${reason.key}`,
    );
    return { ref, commit, root, tokenEncoding: TOKEN_ENCODING, targets, losses, unchecked };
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

/** Compares a project, and those inside it that have only a config of their own, with `earlier`. */
function diffProjects(
  { workspace, root }: Project,
  earlier: Files,
  isShared: boolean,
): Comparison[] {
  const open = (files: Files, harnesses?: readonly string[]): Project => {
    const project = new Project(new Workspace(files, { ...workspace.settings, harnesses }), root);
    return isShared ? withoutHome(project) : project;
  };
  const now = new Project(workspace, root);
  // A harness whose mark came or went is judged at both times.
  const applying = [...now.harnesses, ...open(earlier).harnesses].map(({ id }) => id);
  const ids = workspace.settings.harnesses ?? applying;
  const nested = now.inventory.nestedProjects
    .filter((folder) => !now.files.exists(paths.child(folder, '.git')))
    .flatMap((folder) => diffProjects(new Project(workspace, folder), earlier, isShared));
  return [compare({ before: open(earlier, ids), after: open(now.files, ids) }), ...nested];
}

function lossesOf({ refusals, changes }: TargetDiff): number {
  return refusals.length + changes.filter(({ change }) => change === 'lost').length;
}

function compare(projects: Sides<Project>): Comparison {
  const comparer = new RunComparer(projects);
  const changed = comparer
    .starts()
    .map((start) => ({ ...start, ...comparer.compare(start) }))
    .filter(({ changes, refusals }) => changes.length + refusals.length > 0);
  const groups = groupBy(changed, ({ assembler, options }) =>
    JSON.stringify([assembler.id, options]),
  );
  const targets = groups.map((runs) => ({
    ...headingOf(projects, runs[0]),
    refusals: distinctBy(
      runs.flatMap((run) => run.refusals),
      ({ key }) => key,
    ),
    changes: merge(projects.after, runs),
    totals: runs
      .filter(({ changes }) => changes.some(({ isOnDemand }) => !isOnDemand))
      .map(({ cwd, bytes, tokens }) => ({ cwd, bytes, tokens })),
  }));
  return { targets, unchecked: comparer.unchecked };
}

function headingOf(
  { before, after }: Sides<Project>,
  { assembler, options }: Start,
): Pick<TargetDiff, 'harness' | 'title' | 'options'> {
  // An external file may have named the scope or the preset.
  const quoted = Object.entries(options).map(([name, value]) => [
    name,
    name === 'file' ? value : value && quotedWords(before, quotedWords(after, value)),
  ]);
  const setUp = quoted
    .filter(([name]) => name !== 'file')
    .map(([name, value]) => `${name} ${value}`);
  const name = options.file ? after.display(options.file) : assembler.title;
  const title = setUp.length > 0 ? `${name} (${setUp.join(', ')})` : name;
  return { harness: assembler.id, title, options: Object.fromEntries(quoted) };
}

/** How many of the changes and refusals of a whole diff a shared one lacks. */
export function countLeftOut(whole: RevisionDiff, shared: RevisionDiff): number {
  const keysOf = ({ targets }: RevisionDiff): string[] =>
    targets.flatMap(({ title, refusals, changes }) => [
      ...refusals.map(() => title),
      ...changes.map(({ change, path, name }) => [title, change, path ?? name].join('\n')),
    ]);
  const kept = new Set(keysOf(shared));
  return keysOf(whole).filter((key) => !kept.has(key)).length;
}

/** One change for all the folders that see the same. */
function merge(project: Project, runs: readonly (RunDiff & Start)[]): Change[] {
  const merged = new Map<string, Change & { folders: string[] }>();
  for (const { cwd, changes } of runs) {
    for (const change of changes) {
      const { kind, path, before, after } = change;
      const name = kind === 'file' && path ? project.display(path) : change.name;
      const key = JSON.stringify([
        change.change,
        change.isOnDemand,
        change.isOnDemand && change.reason?.key,
        change.isBody,
        name,
        path,
        before?.bytes,
        after?.bytes,
      ]);
      const known = merged.get(key) ?? { ...change, name, folders: [] };
      if (known.folders.at(-1) !== cwd) known.folders.push(cwd);
      merged.set(key, known);
    }
  }
  const all = [...merged.values()];
  // A nested file is on demand from above, and has already shown from its own folder.
  const keyOf = ({ change, path }: Change): string => `${change} ${path}`;
  const shown = new Set(all.filter(({ isOnDemand }) => !isOnDemand).map(keyOf));
  return all
    .filter((each) => !each.isOnDemand || each.isBody || !shown.has(keyOf(each)))
    .sort((a, b) => Number(b.change === 'lost') - Number(a.change === 'lost'));
}

function explain({ problem, message }: GitError, root: string, ref: string): string {
  switch (problem) {
    case 'no-git':
      return t('git could not be started, and diff needs it: {0}', message);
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
