import { nameNotKebab, nameTooLong } from '../../harnesses/kit/skill-causes';
import { joined, msg, t } from '../../i18n';
import type { Report } from '../../model/finding';
import { stringOf } from '../../syntax/data';
import { isInDoubt, KEBAB_CASE, type SkillDocument } from '../../syntax/skill';
import { inSkill, TIDES_DESCRIPTION } from '../example';
import type { Rule, RuleContext } from '../rule';
import { withFixes } from '../shared/reports';
import {
  fullSkillOf,
  isValidName,
  LONGEST_NAME,
  renameFix,
  skillOf,
  strictReportsOf,
  TOLERATED,
} from '../shared/skill';

export const skillNameFormat: Rule = {
  id: 'skill/name-format',
  severities: ['error', 'warning'],
  example: inSkill('name: Tides', TIDES_DESCRIPTION),
  explain: () => ({
    what: t('The `name` of a skill is not kebab-case, or is longer than 64 characters.'),
    why: t('Some harnesses drop such a skill in silence.'),
    fix: t("Rename it. The fix is safe when the result is the folder's name."),
  }),
  check(context) {
    const skill = skillOf(context);
    if (!skill) return [];
    const name = stringOf(skill.field('name')?.value) ?? '';
    const causes = [];
    if (fullSkillOf(context) && name.trim() && !isInDoubt(skill, 'name')) {
      if (!KEBAB_CASE.test(name)) causes.push(nameNotKebab(skill, TOLERATED));
      else if (name.length > LONGEST_NAME) causes.push(nameTooLong(skill, LONGEST_NAME, TOLERATED));
    }
    return strictReportsOf(context, 'name-format', causes).map((report) =>
      withRename(report, context, skill, name),
    );
  },
};

function withRename(
  report: Report,
  context: RuleContext,
  skill: SkillDocument,
  name: string,
): Report {
  const { placeName } = skill;
  const converted = toKebabCase(name);
  const isFolders = converted.replaceAll('-', '') === placeName.replaceAll('-', '');
  // A name in another script keeps too little of itself to be recognised.
  const isFaithful = !/[^\0-\u036f\p{P}\p{S}\s]/u.test(name);
  const candidates = isFolders || !isFaithful ? [placeName] : [converted, placeName];
  const better = candidates.find(isValidName);
  if (better === undefined) return report;
  const isTaken = context.isNameTaken(better);
  const message = joined(report.message, msg('Rename it to `{0}`.', better));
  const safe = isFolders && isFaithful && !isTaken;
  return withFixes({ ...report, message }, renameFix(skill, better, safe));
}

function toKebabCase(name: string): string {
  return name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/([a-z0-9])([A-Z])/g, '$1-$2')
    .replace(/([A-Z])([A-Z][a-z])/g, '$1-$2')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '');
}
