// What a check passes over, apart from what each file's rules say that they skipped.
import {
  baseAssemblyOf,
  fragmentNote,
  harnessRunsOf,
  isSampleProject,
  listingsOf,
  overflowsOf,
  recordOf,
  type Project,
} from '../../engine';
import { Files } from '../../files/files';
import { indexGapOf } from '../../files/git';
import * as paths from '../../files/paths';
import { excerpt, joined, msg, sentences, t } from '../../i18n';
import { distinctBy, groupBy } from '../../lists';
import type { Unchecked } from '../../model/finding';
import { describeFault } from '../../model/unreadable';
import { checkFile, type RuleScope } from './findings';

/** Of a check of these files, which were found at or below the targets. `scopes` are those that it ran. */
export function uncheckedOf(
  checked: ReadonlyMap<string, Project>,
  targets: ReadonlyMap<string, Project>,
  scopes: readonly (RuleScope | undefined)[] = [undefined],
): Unchecked[] {
  const projects = distinctBy([...targets.values(), ...checked.values()], ({ key }) => key);
  const isSkipped = (path: string): boolean =>
    !checked.has(path) && [...targets.keys()].some((target) => paths.isWithin(target, path));
  const visited = new Set(projects.map(({ root }) => root));
  const all = [
    ...projects.flatMap(gapsOf),
    ...projects
      .flatMap(({ inventory, files, root }) => [
        ...inventory.samples,
        ...inventory.nestedProjects.filter(
          (each) => !visited.has(each) && isSampleProject(files, root, each),
        ),
      ])
      .filter(isSkipped)
      .map((path) => ({
        path,
        reason: msg('It is taken for a sample. Name it to check it, or list it under `ignore`.'),
      })),
    ...[...checked]
      .filter(([path, project]) => recordOf(project, path).code === 'fragment')
      .map(([path]) => ({ path, reason: fragmentNote() })),
    ...[...checked].flatMap(([path, project]) =>
      scopes.flatMap((scope) => checkFile(project, path, scope).unchecked),
    ),
    // Last, since the steps above may read more.
    ...projects.slice(0, 1).flatMap(({ files }) => tooLargeIn(files, [...checked.keys()])),
  ];
  return distinctBy(all, ({ path, reason }) => `${path} ${reason.key}`);
}

/** A harness reads a file of any size, so one that Preamble refused may change what is sent. */
function tooLargeIn(files: Files, checked: readonly string[]): Unchecked[] {
  const reported = new Set(checked.map((path) => files.identity(path)));
  return files.identitiesRead().flatMap((path) => {
    const file = reported.has(path) ? undefined : files.read(path);
    return file?.fault === 'too-large' ? { path, reason: describeFault(file) } : [];
  });
}

function gapsOf(project: Project): Unchecked[] {
  const { files, root } = project;
  const failures = harnessRunsOf(project)
    .map(({ harness, session }) => baseAssemblyOf(harness, session))
    .flatMap(({ refusals = [], unchecked = [] }) => [
      ...refusals.flatMap(({ message, isOwnFailure }) => (isOwnFailure ? message : [])),
      ...unchecked,
    ])
    .map((reason) => ({ reason }));
  const unlisted = listingsOf(project).flatMap(({ source: { root: path } }) => {
    const listing = files.listOrFault(path);
    const isUnreadable = 'fault' in listing && listing.fault === 'unreadable';
    return isUnreadable && !project.owns(path) ? { path, reason: describeFault(listing) } : [];
  });
  const gap = files.exists(paths.child(root, '.gitignore')) ? indexGapOf(files, root) : undefined;
  const tracked = msg('Files that git tracks in an ignored folder were not found.');
  const unbudgeted = overflowsOf(project).extending.map(({ harness, session }) => ({
    path: session.cwd,
    reason: msg(
      'Its list of skills in {0} was not measured, since that of a folder above it is too long already.',
      harness.title,
    ),
  }));
  return [
    ...failures,
    ...unlisted,
    ...unbudgeted,
    ...(gap ? [{ reason: joined(tracked, gap) }] : []),
  ];
}

/** One line, with each reason once. `display` names a path. */
export function uncheckedInWords(
  unchecked: readonly Unchecked[],
  display: (path: string) => string,
): string {
  const reasons = groupBy(unchecked, ({ reason }) => reason.key).map(
    ([{ path, reason }, ...more]) => {
      if (path === undefined) return reason;
      const name = excerpt(display(path), 200);
      return more.length === 0
        ? t('{0}: {1}', name, reason)
        : t('{0} and {1} more: {2}', name, more.length, reason);
    },
  );
  return reasons.length === 0 ? '' : sentences(t('Not everything was checked.'), ...reasons);
}
