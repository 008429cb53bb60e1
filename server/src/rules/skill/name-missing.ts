import { missingField } from '../../harnesses/kit/skill-causes';
import { t } from '../../i18n';
import { changeTo, replacing, type Fix } from '../../model/cause';
import { stringOf } from '../../syntax/data';
import { isInDoubt, type SkillDocument } from '../../syntax/skill';
import { asValue } from '../../syntax/yaml-write';
import { inSkill, TIDES_DESCRIPTION } from '../example';
import type { Rule } from '../rule';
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
      withFixes(report, fixesOf(skill)),
    );
  },
};

function fixesOf(skill: SkillDocument): Fix[] {
  const { file, frontmatter, placeName } = skill;
  if (!frontmatter) return [];
  const title = t('Set `name` to `{0}`', placeName);
  const line = `name: ${asValue(placeName)}`;
  const field = skill.field('name');
  if (field) {
    const end = Math.max(field.value.end, file.text.indexOf(':', field.key.end) + 1);
    return [replacing(title, file.at({ start: field.key.start, end }), line)];
  }
  const otherCase = skill.fields.find(({ name }) => name.toLowerCase() === 'name');
  if (otherCase) return [changeTo(file.at(otherCase.key), 'name')];
  const { start } = frontmatter.yaml;
  return [replacing(title, file.at({ start, end: start }), line + file.eol)];
}
