import type { SourceFile } from '../../files/source-file';
import { badYaml } from '../../harnesses/kit/skill-causes';
import { t } from '../../i18n';
import { changeTo, replacing, type Fix } from '../../model/cause';
import type { YamlFault } from '../../syntax/yaml-faults';
import { quoted } from '../../syntax/yaml-write';
import { inDescription } from '../example';
import type { Rule } from '../rule';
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
      return withFixes(report, fault ? fixesOf(skill.file, fault) : []);
    });
  },
};

function fixesOf(file: SourceFile, fault: YamlFault): Fix[] {
  const { kind, field } = fault;
  if (!field) return [];
  if (kind === 'tab') return [replacing(t('Indent with spaces'), file.at(fault), '  ')];
  if (kind === 'wide-colon' || kind === 'no-space') {
    const gap = file.at({ start: field.key.end, end: field.value.start });
    return [changeTo(gap, ': ')];
  }
  const source = file.text.slice(field.value.start, field.value.end);
  if (!source.trim() || /^\s|^[|>][+-]?\s*\n/.test(source)) return [];
  const { text, isCertain } = meaningOf(source);
  const safe = isCertain && !/[\r\n]/.test(source);
  return [replacing(t('Put the value in quotes'), file.at(field.value), quoted(text), safe)];
}

/** A quote or bracket that never closes is half typed, and quoting it would hide that. */
function meaningOf(source: string): { text: string; isCertain: boolean } {
  const opener = source.charAt(0);
  if (opener === '[' || opener === '{') {
    return { text: source, isCertain: source.includes(opener === '[' ? ']' : '}') };
  }
  if (opener !== '"' && opener !== "'") return { text: source, isCertain: true };
  if (!source.includes(opener, 1)) return { text: source.slice(1), isCertain: false };
  if (!source.endsWith(opener)) return { text: source, isCertain: true };
  // `"a" or "b"` may be one value with quotes inside, or have no outer quotes at all.
  return { text: source.slice(1, -1), isCertain: false };
}
