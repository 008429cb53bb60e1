import type { Fix } from '../../model/cause';
import { isSkillFileName } from '../../syntax/skill';
import * as paths from '../../files/paths';
import { excerpt, listOf, sentences, t } from '../../i18n';
import type { CatalogRun, Report, Rule, RuleContext } from '../rule';
import { idsOf, moving, reportsOf, titlesOf } from '../shared/reports';
import { skillFatesOf } from '../shared/skill';
import { runsMissingLink, skillPlaceOf } from '../../engine/skill-place';

const MOST_ROOTS_NAMED = 6;

export const skillLocation: Rule = {
  id: 'skill/location',
  severities: ['warning'],
  example: { bad: '.dsh/skills/sea/tides/SKILL.md', good: '.dsh/skills/tides/SKILL.md' },
  explain: () => ({
    what: t(
      'A skill lies in or beside a skill root, yet is not found there, or a link in a root leads nowhere.',
    ),
    why: t(
      'Each harness scans its own folders to its own depth, for files named exactly `SKILL.md`. A skill outside every root is taken to be published for others, and is not reported.',
    ),
    fix: t('Move or rename it, or add its folder to the roots.'),
  }),
  check(context) {
    const { file, kind, harnesses } = context;
    if (kind !== 'skill' || skillFatesOf(context).length > 0) {
      return reportsOf(context.hits, 'location');
    }
    if (!file) return danglingLink(context);
    const runs = context.catalogs();
    for (const run of runs) {
      const causes = harnesses
        .find((each) => each === run.harness)
        ?.whyUnscanned?.(run.session, file);
      if (causes)
        return reportsOf(
          causes.map((cause) => ({ ...run, cause })),
          'location',
        );
    }
    if (runs.length === 0 || skillPlaceOf(context, runs) !== 'misplaced') return [];
    const { message, fixes } = explain(context, runs);
    const lead = t('{0} will not find this skill.', titlesOf(runs));
    const report = { at: file.firstLine(), harnesses: idsOf(runs), fixes };
    return [{ ...report, severity: 'warning', message: sentences(lead, message) }];
  },
};

function danglingLink({ files, path, catalogs }: RuleContext): Report[] {
  const runs = runsMissingLink(files, path, catalogs());
  if (runs.length === 0) return [];
  const message = t(
    '{0} will find no skill here: this link leads to `{1}`, which does not exist. Point it at the skill, or remove it.',
    titlesOf(runs),
    excerpt(files.disk.readLink(files.realPath(path)) ?? '', 200),
  );
  return [{ at: { path, start: 0, end: 0 }, severity: 'warning', message, harnesses: idsOf(runs) }];
}

function explain(
  context: RuleContext,
  runs: readonly CatalogRun[],
): Pick<Report, 'message' | 'fixes'> {
  const { path } = context;
  const show = (place: string): string => paths.display(place, context);
  const folder = paths.dirname(path);
  const all = runs.flatMap(({ catalog }) => catalog.spec.roots).filter((root) => !root.isReadOnly);
  const roots = [...new Set(all.map((root) => root.path))];
  const own = roots.find((root) => paths.isWithin(root, path));
  const moveTo = (root: string): Fix[] =>
    moving(context, folder, paths.child(root, paths.basename(folder)));
  if (own === folder) {
    const to = paths.join(own, paths.basename(path).replace(/\.md$/, ''), 'SKILL.md');
    const message = t('It needs a folder of its own in `{0}`.', show(own));
    return { message, fixes: isSkillFileName(path) ? [] : moving(context, path, to) };
  }
  if (paths.basename(path) !== 'SKILL.md') {
    const message = t('The file must be named `SKILL.md`, in capitals. Rename it.');
    return { message, fixes: moving(context, path, paths.child(folder, 'SKILL.md')) };
  }
  if (own !== undefined && own !== paths.dirname(folder)) {
    const message = t('It lies too deep. Move its folder directly into `{0}`.', show(own));
    return { message, fixes: moveTo(own) };
  }
  if (own !== undefined) return { message: t('Its folder is not scanned. Rename the folder.') };
  const shared = (root: string): number =>
    paths.ancestors(root).find((above) => paths.isWithin(above, path))?.length ?? 0;
  const nearby = roots.toSorted((a, b) => shared(b) - shared(a)).slice(0, MOST_ROOTS_NAMED);
  const message = t(
    'It is in none of the folders that are scanned, such as {0}. Move it, or add its folder to the roots.',
    listOf(nearby.map((root) => `\`${show(root)}\``)),
  );
  return { message, fixes: nearby.slice(0, 1).flatMap(moveTo) };
}
