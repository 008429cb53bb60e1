import { t } from '../../i18n';
import { isSent } from '../../model/assembly';
import type { Report } from '../../model/finding';
import { generatedCopyIn } from '../../model/generated-copy';
import { TIDES, TIDES_SKILL } from '../example';
import type { Rule, RuleContext } from '../rule';
import { reportsOf } from '../shared/reports';

export const skillShadowed: Rule = {
  id: 'skill/shadowed',
  severities: ['warning', 'info'],
  example: {
    bad: { '.dsh/skills/tides/SKILL.md': TIDES_SKILL, [TIDES]: `${TIDES_SKILL}Read the table.` },
    good: { [TIDES]: `${TIDES_SKILL}Read the table.` },
  },
  explain: () => ({
    what: t('Another skill, command or subagent of the same name wins.'),
    why: t(
      'A harness lists one file for each name, and the model never hears of the other. A link to the same file is no clash.',
    ),
    fix: t('Rename or remove one of them.'),
  }),
  check: (context) =>
    reportsOf(context.losses, 'shadowed', { byPlace: true })
      .filter((report) => !isOneSkill(context, report))
      .map((report) =>
        isCopyForAnother(context, report) ? { ...report, severity: 'info' } : report,
      ),
};

/** A generated copy stands for its source, as a link does. */
function isOneSkill({ files, root, path }: RuleContext, { related = [] }: Report): boolean {
  const sourceOf = (each: string): string => {
    const file = files.tryRead(each);
    return files.identity((file && generatedCopyIn(files, root, file)?.source) ?? each);
  };
  return related.some(({ at }) => sourceOf(at.path) === sourceOf(path));
}

/** Projects keep one copy for each harness, and some harnesses read the others' folders too. */
function isCopyForAnother(
  { fates, file, files }: RuleContext,
  { harnesses, related = [] }: Report,
): boolean {
  const own = fates.find(({ harness, part }) => isSent(part) && !harnesses.includes(harness.id));
  const isSame = related.every(({ at }) => files.tryRead(at.path)?.text === file?.text);
  return !!own && (isSame || own.part.kind !== 'skill');
}
