// Why no harness reads a file that was meant for one. No harness says so itself, as it never sees it.

import * as paths from '../../files/paths';
import { excerpt, listOf, msg, t } from '../../i18n';
import { reasonOf } from '../../model/assembly';
import { moving, warning, type Cause, type Fix } from '../../model/cause';
import type { Fate, Loss, Run } from '../../model/run';
import type { Place } from '../place/place';
import { runsMissingLink, writableRootsOf } from '../place/roots';
import { harnessesMarkedBy } from '../project/patterns';
import { Project } from '../project/project';
import { catalogRunsFor } from '../runs/runs';

const MOST_ROOTS_NAMED = 6;

type Explanation = Pick<Cause, 'reason' | 'advice' | 'fixes'>;

/** One for each harness that passes the file over. */
export function misplacementsOf(
  project: Project,
  path: string,
  place: Place,
  fates: readonly Fate[],
): Loss[] {
  const { files } = project;
  const inRuns = (runs: readonly Run[], cause: Cause): Loss[] =>
    runs.map(({ harness, session }) => ({ harness, session, cause }));
  if (place.code === 'broken-link') {
    const reason = msg(
      'This link leads to `{0}`, which does not exist.',
      excerpt(files.disk.readLink(files.realPath(path)) ?? '', 200),
    );
    const cause = warning(
      'location',
      { path, start: 0, end: 0 },
      msg('find no skill here'),
      reason,
      { advice: msg('Point it at the skill, or remove it.') },
    );
    return inRuns(runsMissingLink(files, path, catalogRunsFor(project, path)), cause);
  }
  if (fates.some(({ part }) => part.status !== 'unseen')) return [];
  const stated = fates.map(({ part }) => reasonOf(part)).find(Boolean);
  const { reason, ...details } =
    (stated ? { reason: stated } : explain(project, path, place)) ?? {};
  const at = files.tryRead(path)?.firstLine();
  if (!reason || !at) return [];
  if (place.form === 'listed') {
    const cause = warning('location', at, msg('not find this skill'), reason, details);
    return inRuns(catalogRunsFor(project, path), cause);
  }
  const runs = project.harnesses.map((harness) => ({ harness, session: project.session(harness) }));
  return inRuns(runs, warning('unseen', at, msg('never read this file'), reason, details));
}

function explain(
  project: Project,
  path: string,
  { code, form, meant = path }: Place,
): Explanation | undefined {
  const { files } = project;
  const [name, folder] = [paths.basename(path), paths.dirname(path)];
  const move = (from: string, to: string): Fix[] => {
    const isInTheWay = (files.exists(to) || files.isLink(to)) && files.key(from) !== files.key(to);
    return isInTheWay || from === to
      ? []
      : [moving(t('Move to `{0}`', project.display(to)), from, to)];
  };
  switch (code) {
    case 'wrong-name': {
      const reason =
        form === 'listed'
          ? msg('The file must be named `SKILL.md`, in capitals.')
          : msg('It must be named exactly `{0}`.', paths.basename(meant));
      return { reason, advice: msg('Rename it.'), fixes: move(path, meant) };
    }
    case 'in-harness-folder': {
      const [from, to] = [project.display(folder), project.display(meant)];
      return {
        reason: msg('It is looked for at `{0}`, and not in `{1}`.', to, from),
        advice: msg('Move its text to `{0}`.', to),
        fixes: move(path, meant),
      };
    }
    case 'other-harness': {
      const titles = listOf(harnessesMarkedBy(name).map(({ title }) => title));
      return {
        reason: msg('`{0}` is read by {1}.', name, titles),
        advice: msg('Add that harness to `harnesses`, or rename the file.'),
      };
    }
    case 'no-folder':
      return {
        reason: msg('It needs a folder of its own in `{0}`.', project.display(folder)),
        advice: msg('Move it to `{0}`.', project.display(meant)),
        fixes: move(path, meant),
      };
    case 'too-deep': {
      const root = project.display(paths.dirname(meant));
      return {
        reason: msg('It lies too deep in `{0}`.', root),
        advice: msg('Move its folder directly into `{0}`.', root),
        fixes: move(folder, meant),
      };
    }
    case 'skipped-folder':
      return { reason: msg('Its folder is not scanned.'), advice: msg('Rename the folder.') };
    case 'outside-roots': {
      const roots = nearestRoots(project, path);
      const reason = msg(
        'It is in none of the folders that are scanned, such as {0}.',
        listOf(roots.map((root) => `\`${project.display(root)}\``)),
      );
      return {
        reason,
        advice: msg('Move it, or add its folder to the roots.'),
        fixes: roots[0] ? move(folder, paths.child(roots[0], paths.basename(folder))) : [],
      };
    }
    default:
      return undefined;
  }
}

function nearestRoots(project: Project, path: string): string[] {
  const shared = (root: string): number =>
    paths.ancestors(root).find((above) => paths.isWithin(above, path))?.length ?? 0;
  return writableRootsOf(catalogRunsFor(project, path))
    .sort((a, b) => shared(b) - shared(a))
    .slice(0, MOST_ROOTS_NAMED);
}
