import { missingField } from '../../harnesses/kit/skill-causes';
import { t } from '../../i18n';
import { stringOf } from '../../syntax/data';
import { isInDoubt } from '../../syntax/skill';
import { inSkill, TIDES_DESCRIPTION } from '../example';
import type { Rule } from '../rule';
import { nameFixes } from '../shared/repairs';
import { withFixes } from '../shared/reports';
import { fullSkillOf, skillOf, strictReportsOf, TOLERATED } from '../shared/skill';

export const skillNameMissing: Rule = {
  id: 'skill/name-missing',
  severities: ['error', 'warning'],
  example: inSkill(TIDES_DESCRIPTION),
  explain: () => ({
    what: t('A skill has no `name`, or one that is not a string.'),
    why: t("Some harnesses fall back on the folder's name. Others drop the skill."),
    fix: t("Set `name` to the folder's name."),
  }),
  check(context) {
    const skill = skillOf(context);
    if (!skill) return [];
    const isMissing = fullSkillOf(context) && !stringOf(skill.field('name')?.value)?.trim();
    const faults = isMissing && !isInDoubt(skill, 'name');
    const causes = faults ? [missingField(skill, 'name', TOLERATED)] : [];
    return strictReportsOf(context, 'name-missing', causes).map((report) =>
      withFixes(report, nameFixes(skill)),
    );
  },
};
