import { LIMITS } from '../../files/limits';
import * as paths from '../../files/paths';
import { walk } from '../../files/search';
import type { Location } from '../../files/source-file';
import { excerpt, msg, t } from '../../i18n';
import type { Report } from '../../model/finding';
import { Certainty, mentionsOf } from '../../syntax/mentions';
import { allNearest } from '../../syntax/nearest';
import { inFile, TIDES, TIDES_SKILL } from '../example';
import type { Rule, RuleContext } from '../rule';
import { existsAsWritten } from '../shared/letter-case';
import { staleReport } from '../shared/prose';
import { skillFatesOf, skillOf } from '../shared/skill';

export const skillBrokenLink: Rule = {
  id: 'skill/broken-link',
  severities: ['warning'],
  example: inFile(
    TIDES,
    `${TIDES_SKILL}See [the ports](reference/ports.md).`,
    `${TIDES_SKILL}See [the ports](references/ports.md).`,
    { '.agents/skills/tides/references/ports.md': 'Dover' },
  ),
  explain: () => ({
    what: t('A relative link in the prose of a skill leads to no file.'),
    why: t(
      'The model follows links to read the rest of a skill. Links in code and placeholders are not checked.',
    ),
    fix: t('Point it at the nearest file that exists.'),
  }),
  check(context) {
    const { file, placeName } = skillOf(context) ?? {};
    // In a template, every link is a placeholder.
    if (!file || /^_?template$/i.test(placeName ?? '')) return [];
    const { files, path, root } = context;
    const folder = paths.dirname(files.realPath(path));
    // An agent also tries a path from where it was started.
    const bases = [...new Set([folder, paths.dirname(path), root])];
    const reports: Report[] = [];
    for (const link of mentionsOf(file, 'link')) {
      if (link.wording < Certainty.certain) continue;
      if (bases.some((base) => existsAsWritten(files, base, link.target))) continue;
      if (link.place === 'prose')
        reports.push(reportOf(context, file.at(link), link.target, folder));
      if (reports.length === LIMITS.findingsPerRule) break;
    }
    return reports;
  },
};

function reportOf(context: RuleContext, at: Location, typed: string, folder: string): Report {
  const target = paths.resolve(folder, typed);
  const meant = nearestFiles(context, folder, target).map((found) =>
    paths.relativePosix(folder, found).replaceAll(' ', '%20'),
  );
  const fault = context.files.exists(target)
    ? msg('This disk ignores letter case. On Linux, `{0}` is not read.', excerpt(typed))
    : msg('`{0}` does not exist, so the model cannot read it.', excerpt(typed));
  const advice = msg('Add the file, or remove the link.');
  return staleReport({ fates: skillFatesOf(context) }, at, fault, meant, advice);
}

/** The files of nearly that name beside the target, else of that very name elsewhere in the skill. */
function nearestFiles({ files }: RuleContext, folder: string, target: string): string[] {
  const name = paths.basename(target);
  const beside = files.list(paths.dirname(target)).map((entry) => entry.name);
  const similar = allNearest(name, beside, 2);
  if (similar.length > 0 && existsAsWritten(files, folder, paths.dirname(target)))
    return similar.map((each) => paths.child(paths.dirname(target), each));
  return walk(files, folder, {
    depth: 2,
    skipsFolder: (each) => each.startsWith('.') || each === 'node_modules',
    takes: (each) => each.toLowerCase() === name.toLowerCase() && each !== 'SKILL.md',
  });
}
