// Why no harness reads a file that was meant for one: its name, or its place.
import * as paths from '../../files/paths';
import { HARNESSES } from '../../harnesses';
import { excerpt, listOf, msg, t } from '../../i18n';
import { reasonOf } from '../../model/assembly';
import { moving, warning, type Cause, type Fix } from '../../model/cause';
import type { Hit, Run } from '../../model/run';
import { isSkillFileName } from '../../syntax/skill';
import { fatesOf } from '../facts/record';
import { kindOf } from './kinds';
import { PROJECT_FOLDERS, usualNameFor } from '../project/patterns';
import type { Project } from '../project/project';
import { catalogRunsFor, type CatalogRun } from '../runs/runs';
import { runsMissingLink, skillPlaceOf } from './skill-place';

const MOST_ROOTS_NAMED = 6;

type Explanation = Pick<Cause, 'reason' | 'fixes'>;

/** One hit for each harness that passes the file over. No harness says so itself, as it never sees it. */
export function misplacementsOf(project: Project, path: string): readonly Hit[] {
  return project.files.memo(misplacementsOf, `${project.key}\n${path}`, () => {
    const kind = kindOf(project, path);
    if (kind === 'instructions') return ofInstructions(project, path);
    return kind === 'skill' && fatesOf(project, path).fates.length === 0
      ? ofSkill(project, path)
      : [];
  });
}

function hitsOf(runs: readonly Run[], cause: Cause): Hit[] {
  return runs.map(({ harness, session }) => ({ harness, session, cause }));
}

/** Nothing where another file or folder stands in the way. */
function moveFixes(project: Project, from: string, to: string): Fix[] {
  const { files } = project;
  if ((files.exists(to) || files.isLink(to)) && files.key(from) !== files.key(to)) return [];
  return [moving(t('Move to `{0}`', project.display(to)), from, to)];
}

function ofInstructions(project: Project, path: string): Hit[] {
  const file = project.files.tryRead(path);
  const parts = fatesOf(project, path).fates.map(({ part }) => part);
  if (!file || parts.some(({ status }) => status !== 'unseen')) return [];
  const stated = parts.map(reasonOf).find(Boolean);
  const { reason, fixes } = stated
    ? { reason: stated, fixes: [] }
    : (whyUnread(project, path) ?? {});
  if (!reason) return [];
  const runs = project.harnesses.map((harness) => ({ harness, session: project.session(harness) }));
  return hitsOf(
    runs,
    warning('unseen', file.firstLine(), msg('never read this file'), reason, { fixes }),
  );
}

/** Nothing where the name alone does not show that the file was meant to be read. */
function whyUnread(project: Project, path: string): Explanation | undefined {
  const [name, folder] = [paths.basename(path), paths.dirname(path)];
  const usual = usualNameFor(name) ?? name;
  if (usual !== name) {
    const reason = msg('It must be named exactly `{0}`. Rename it.', usual);
    return { reason, fixes: moveFixes(project, path, paths.child(folder, usual)) };
  }
  if (!paths.isWithin(project.root, path)) return undefined;
  if (project.harnesses.some(({ patterns }) => patterns.instructions?.includes(name))) {
    if (!PROJECT_FOLDERS.has(paths.basename(folder))) return undefined;
    const to = paths.child(paths.dirname(folder), name);
    const reason = msg(
      '`{0}` is not searched for it. Move its text to `{1}`.',
      project.display(folder),
      project.display(to),
    );
    return { reason, fixes: moveFixes(project, path, to) };
  }
  const owners = HARNESSES.filter((harness) => harness.isMarkedBy(new Set([name])));
  if (owners.length === 0) return undefined;
  const titles = listOf(owners.map(({ title }) => title));
  return {
    reason: msg('`{0}` is read by {1}. Add it to `harnesses`, or rename the file.', name, titles),
  };
}

function ofSkill(project: Project, path: string): Hit[] {
  const { files } = project;
  const runs = catalogRunsFor(project, path);
  const file = files.tryRead(path);
  if (!file) {
    const reason = msg(
      'This link leads to `{0}`, which does not exist. Point it at the skill, or remove it.',
      excerpt(files.disk.readLink(files.realPath(path)) ?? '', 200),
    );
    const cause = warning(
      'location',
      { path, start: 0, end: 0 },
      msg('find no skill here'),
      reason,
    );
    return hitsOf(runsMissingLink(files, path, runs), cause);
  }
  if (runs.length === 0 || skillPlaceOf(project, path, runs) !== 'misplaced') return [];
  const { reason, fixes } = whyUnlisted(project, path, runs);
  return hitsOf(
    runs,
    warning('location', file.firstLine(), msg('not find this skill'), reason, { fixes }),
  );
}

function whyUnlisted(project: Project, path: string, runs: readonly CatalogRun[]): Explanation {
  const folder = paths.dirname(path);
  const sources = runs
    .flatMap(({ catalog }) => catalog.sources)
    .filter(({ isReadOnly }) => !isReadOnly);
  const roots = [...new Set(sources.map(({ root }) => root))];
  const own = roots.find((root) => paths.isWithin(root, path));
  const moveTo = (root: string): Fix[] =>
    moveFixes(project, folder, paths.child(root, paths.basename(folder)));

  if (own === folder) {
    const to = paths.join(own, paths.basename(path).replace(/\.md$/, ''), 'SKILL.md');
    const reason = msg('It needs a folder of its own in `{0}`.', project.display(own));
    return { reason, fixes: isSkillFileName(path) ? [] : moveFixes(project, path, to) };
  }
  if (paths.basename(path) !== 'SKILL.md') {
    const reason = msg('The file must be named `SKILL.md`, in capitals. Rename it.');
    return { reason, fixes: moveFixes(project, path, paths.child(folder, 'SKILL.md')) };
  }
  if (own !== undefined && own !== paths.dirname(folder)) {
    const reason = msg(
      'It lies too deep. Move its folder directly into `{0}`.',
      project.display(own),
    );
    return { reason, fixes: moveTo(own) };
  }
  if (own !== undefined) return { reason: msg('Its folder is not scanned. Rename the folder.') };
  const shared = (root: string): number =>
    paths.ancestors(root).find((above) => paths.isWithin(above, path))?.length ?? 0;
  const nearby = roots.toSorted((a, b) => shared(b) - shared(a)).slice(0, MOST_ROOTS_NAMED);
  const reason = msg(
    'It is in none of the folders that are scanned, such as {0}. Move it, or add its folder to the roots.',
    listOf(nearby.map((root) => `\`${project.display(root)}\``)),
  );
  return { reason, fixes: nearby.slice(0, 1).flatMap(moveTo) };
}
