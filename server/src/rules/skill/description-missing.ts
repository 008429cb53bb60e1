import { isInDoubt } from '../../syntax/skill';
import { missingField } from '../../harnesses/kit/skill-causes';
import { t } from '../../i18n';
import { inSkill, TIDES_NAME } from '../example';
import type { Rule } from '../rule';
import { descriptionOf, fullSkillOf, strictReportsOf, TOLERATED } from '../shared/skill';

export const skillDescriptionMissing: Rule = {
  id: 'skill/description-missing',
  severities: ['error', 'warning'],
  example: inSkill(TIDES_NAME),
  explain: () => ({
    what: t('The `description` of a skill is absent, empty or not a string.'),
    why: t(
      'The model picks a skill by its description. Most harnesses drop a skill that has none.',
    ),
    fix: t('Write one that starts by saying when to use the skill.'),
  }),
  check(context) {
    const skill = fullSkillOf(context);
    const isMissing = skill && !descriptionOf(skill.file) && !isInDoubt(skill, 'description');
    const causes = isMissing ? [missingField(skill, 'description', TOLERATED)] : [];
    return strictReportsOf(context, 'description-missing', causes);
  },
};
