import { renamedTo } from '../../files/git-renames';
import { LIMITS } from '../../files/limits';
import * as paths from '../../files/paths';
import { walk } from '../../files/search';
import type { SourceFile } from '../../files/source-file';
import { because, excerpt, msg, t } from '../../i18n';
import type { Report } from '../../model/finding';
import { allNearest } from '../../syntax/nearest';
import { inFile, TIDES, TIDES_SKILL } from '../example';
import type { Rule, RuleContext } from '../rule';
import { existsAsWritten } from '../shared/letter-case';
import {
  missingPathsOf,
  skillsWith,
  typedInstead,
  type MissingPath,
} from '../shared/missing-paths';
import { skillFolderOf, staleReport } from '../shared/prose';

const MOST_OFFERED = 3;

export const skillBrokenLink: Rule = {
  id: 'skill/broken-link',
  severities: ['warning'],
  readsProject: true,
  checksBundled: true,
  example: inFile(
    TIDES,
    `${TIDES_SKILL}See [the ports](reference/ports.md).`,
    `${TIDES_SKILL}See [the ports](references/ports.md).`,
    { '.agents/skills/tides/references/ports.md': 'Dover' },
  ),
  explain: () => ({
    what: t(
      'A skill, or a text file that it leads to, names a file of the skill that is not there.',
    ),
    why: t(
      'The model follows links and paths to read or run the rest of a skill. Examples, placeholders and templates are not checked.',
    ),
    fix: t('Point it at the nearest file that exists.'),
  }),
  check(context) {
    const { file } = context;
    if (!file) return [];
    return missingPathsOf(context)
      .filter(({ isBundled }) => isBundled)
      .slice(0, LIMITS.findingsPerRule)
      .map((missing) => reportOf(context, file, missing));
  },
};

function reportOf(context: RuleContext, file: SourceFile, missing: MissingPath): Report {
  const { files, root } = context;
  const { mention, kind, bases } = missing;
  const [first = root] = bases;
  const folder = skillFolderOf(context) ?? first;
  // A link is from its file, and any other path from the skill's folder.
  const base = kind === 'link' || kind === 'variablePath' ? first : folder;
  const target = paths.resolve(base, mention.target);
  const renamed = renamedTo(files, target);
  const sisters = renamed
    ? []
    : skillsWith(context, mention.target)
        .filter((skill) => skill !== folder)
        .map((skill) => paths.resolve(skill, mention.target));
  const fromSkill = [paths.resolve(folder, mention.target)].filter((path) =>
    existsAsWritten(files, folder, path),
  );
  const found = [renamed ? [renamed] : [], fromSkill, sisters].find(({ length }) => length > 0);
  const meant = (found ?? nearestFiles(context, folder, target))
    .slice(0, MOST_OFFERED)
    .flatMap((path) => typedInstead(file, missing, base, path));
  const typed = excerpt(mention.target);
  const fault = files.exists(target)
    ? msg('On Linux, `{0}` is not read: only this disk ignores letter case.', typed)
    : sisters.length > 0
      ? msg('The model will look for `{0}` in this skill, but it is in another skill.', typed)
      : because(msg('The model cannot read this file.'), msg('`{0}` does not exist.', typed));
  const advice =
    kind === 'link'
      ? msg('Add the file, or remove the link.')
      : msg('Correct the path, or remove it.');
  return staleReport(context, file.at(mention), fault, meant, advice);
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
