import { ownFilesOf, Project, withoutHome, Workspace } from '../../engine';
import { Files } from '../../files/files';
import { gitFolderOf } from '../../files/git';
import * as paths from '../../files/paths';
import { msg } from '../../i18n';
import { distinctBy, groupBy, sum } from '../../lists';
import type { Unchecked } from '../../model/finding';
import { quotedWords } from '../shared/quote';
import { TOKEN_ENCODING } from '../shared/tokens';
import type { Change, RevisionDiff, Sides, TargetDiff } from './report';
import { atRevision } from './revision';
import { RunComparer, type RunDiff, type Start } from './runs';

type Comparison = Pick<RevisionDiff, 'targets' | 'unchecked'>;

/**
 * What changes in the model's input from a git revision to the project's files now. What `isShared`
 * is worked out without any home that lies outside the project, at either time.
 */
export function diffSince(project: Project, ref: string, isShared = false): RevisionDiff {
  const { root } = project;
  return atRevision(project, ref, (disk, commit) => {
    const hasLoss = (target: TargetDiff): number => Math.sign(lossesOf(target));
    const all = diffProjects(project, new Files(disk), isShared);
    const targets = all.flatMap((each) => each.targets).sort((a, b) => hasLoss(b) - hasLoss(a));
    const losses = sum(targets.map(lossesOf));
    const submodules = disk.unreadSubmodules().map(({ path, message }): Unchecked => {
      return { path, reason: msg('git could not read `{0}`: {1}', ref, message) };
    });
    const unchecked = distinctBy(
      [...all.flatMap((each) => each.unchecked), ...submodules],
      ({ path, reason }) => `${path}\n${reason.key}`,
    );
    return { ref, commit, root, tokenEncoding: TOKEN_ENCODING, targets, losses, unchecked };
  });
}

/** Compares a project, and those inside it that are in the same repository, with `earlier`. */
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
  const applying = [now.files, earlier].flatMap((files) =>
    open(files).harnesses.map(({ id }) => id),
  );
  const ids = workspace.settings.harnesses ?? applying;
  const nested = now.inventory.nestedProjects.flatMap((path): Comparison[] => {
    const inner = new Project(workspace, path);
    const isRepository = now.files.exists(paths.child(gitFolderOf(now.files, path), 'HEAD'));
    if (!isRepository) return diffProjects(inner, earlier, isShared);
    const reason = msg('It is a git repository of its own. Run `diff` there.');
    return ownFilesOf(inner).length > 0 ? [{ targets: [], unchecked: [{ path, reason }] }] : [];
  });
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
