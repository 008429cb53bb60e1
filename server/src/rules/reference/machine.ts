import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { excerpt, msg, t, withRemark } from '../../i18n';
import type { Report } from '../../model/finding';
import { mentionsOf } from '../../syntax/mentions';
import { isSkillFileName } from '../../syntax/skill';
import { inFile } from '../example';
import type { Rule, RuleContext } from '../rule';
import { proseOf, skillFolderOf, staleReport } from '../shared/prose';

export const referenceMachine: Rule = {
  id: 'reference/machine',
  severities: ['warning'],
  readsProject: true,
  checksBundled: true,
  example: inFile(
    'AGENTS.md',
    'Samples are in `/Users/kim/harbour/data/tides.csv`.',
    'Samples are in `data/tides.csv`.',
    { 'data/tides.csv': 'Dover' },
  ),
  explain: () => ({
    what: t(
      "A path lies on one person's machine or in another product's sandbox, or a skill names its own file by a path in the home.",
    ),
    why: t(
      'For everyone else it leads nowhere. A file gets one finding, and personal files get none.',
    ),
    fix: t("Give the path from the project's root, or from the skill's folder."),
  }),
  check(context) {
    const file = proseOf(context);
    if (!file || file.path.includes('.local.')) return [];
    return [...onMachine(context, file), ...inHome(context, file)];
  },
};

function onMachine(context: RuleContext, file: SourceFile): Report[] {
  const all = mentionsOf(file, 'machinePath').filter(
    ({ sandbox, isHedged }) => !isHedged && !(sandbox && isOwnSandbox(context, sandbox)),
  );
  const [first] = all;
  if (!first) return [];
  const typed = first.target;
  const meant = asRelative(context, typed);
  const fault = withRemark(
    first.sandbox
      ? msg(
          "The model will not find `{0}`, which exists only in another product's sandbox.",
          excerpt(typed),
        )
      : msg(
          "Other users will not find `{0}`, which exists only on one person's machine.",
          excerpt(typed),
        ),
    all.length > 1 && msg('The file has {0} such paths.', all.length),
  );
  const advice = msg("Give the path from the project's root, or from the skill's folder.");
  return [staleReport(context, file.at(first), fault, meant ? [meant] : [], advice)];
}

/** The skill's own files, named by the place where its author has it installed. */
function inHome(context: RuleContext, file: SourceFile): Report[] {
  const folder = skillFolderOf(context);
  if (!folder) return [];
  const names = [paths.basename(folder), ...context.fates.map(({ part }) => part.name)];
  const all = mentionsOf(file, 'homePath').filter(
    ({ skill, target, words }) =>
      names.includes(skill) &&
      !isSkillFileName(paths.resolve(folder, target)) &&
      context.files.exists(paths.resolve(folder, target)) &&
      !words.isExample &&
      !words.allowsAbsence,
  );
  return all.slice(0, 1).map((first) => {
    const typed = excerpt(file.text.slice(first.start, first.end));
    const fault = withRemark(
      msg('`{0}` leads nowhere unless the skill is installed in that very place.', typed),
      all.length > 1 && msg('The file has {0} such paths.', all.length),
    );
    const advice = msg("Give the path from the project's root, or from the skill's folder.");
    return staleReport(context, file.at(first), fault, [first.target], advice);
  });
}

/** A project that builds an agent may have a sandbox with these very paths, and then says so. */
function isOwnSandbox({ files, root, form }: RuleContext, sandbox: string): boolean {
  return (
    form === 'whole' ||
    !!files
      .tryRead(paths.child(root, 'README.md'))
      ?.text.includes(sandbox.replace(/(?<=^\/mnt\/).*/, ''))
  );
}

/** The longest end of the path that is in the project. */
function asRelative({ files, bases }: RuleContext, typed: string): string | undefined {
  const segments = typed.split(/[\\/]/).slice(3);
  return segments
    .map((_, index) => segments.slice(index).join('/'))
    .find(
      (end) => /[./]./.test(end) && bases().some((base) => files.exists(paths.resolve(base, end))),
    );
}
