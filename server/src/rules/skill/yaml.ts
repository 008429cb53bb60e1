import { badYaml } from '../../harnesses/kit/skill-causes';
import { t } from '../../i18n';
import { inDescription } from '../example';
import type { Rule } from '../rule';
import { yamlFixes } from '../shared/repairs';
import { withFixes } from '../shared/reports';
import { fullSkillOf, skillOf, strictReportsOf, TOLERATED } from '../shared/skill';

export const skillYaml: Rule = {
  id: 'skill/yaml',
  severities: ['error', 'warning'],
  example: inDescription(
    'Use when asked for tides: heights and times.',
    '"Use when asked for tides: heights and times."',
  ),
  explain: () => ({
    what: t('The frontmatter of a skill is not valid YAML.'),
    why: t(
      'Some harnesses repair an unquoted `: `, a tab or a repeated key. Others drop the skill and say nothing.',
    ),
    fix: t('A safe fix puts a one-line value in quotes. Other repairs are offered.'),
  }),
  check(context) {
    const skill = skillOf(context);
    if (!skill) return [];
    const faults = skill.yamlFaults.filter(({ kind }) => kind !== 'limit');
    const causes = fullSkillOf(context) && faults.map((fault) => badYaml(skill, fault, TOLERATED));
    return strictReportsOf(context, 'yaml', causes ?? []).map((report) => {
      const fault = faults.find(({ start }) => start === report.at.start);
      return withFixes(report, fault ? yamlFixes(skill.file, fault) : []);
    });
  },
};
