import { sentences, t } from '../../i18n';
import type { Report, Rule, RuleContext } from '../rule';
import { idsOf, reportsOf } from '../shared/reports';
import { descriptionOf, fullSkillOf, skillFatesOf } from '../shared/skill';

export const skillDescriptionLength: Rule = {
  id: 'skill/description-length',
  severities: ['warning'],
  example: {
    bad: 'description: Reads tide tables, (500 more characters). Use for tide times.',
    good: 'description: Use for tide times. Reads tide tables.',
  },
  explain: () => ({
    what: t('A description is cut by a harness, or is longer than `limits.description` (500).'),
    why: t('The model never sees what is cut, and every request pays for what is not.'),
    fix: t('Keep when to use the skill, and move the rest into its body.'),
  }),
  check(context) {
    const cuts = reportsOf(context.hits, 'description-cut', { byPlace: true });
    const [first, ...later] = cuts.sort((a, b) => a.at.start - b.at.start);
    const own = overOwnLimit(context);
    if (!own || (first && first.at.start <= own.at.start)) return cuts;
    if (!first) return [{ ...own, message: sentences(own.message, t('Shorten it.')) }];
    // Getting under the project's limit settles the cut too, so the two are one finding.
    return [{ ...first, at: own.at, message: sentences(own.message, first.message) }, ...later];
  },
};

function overOwnLimit(context: RuleContext): Report | undefined {
  const limit = context.limits.description;
  const skill = fullSkillOf(context);
  const written = skill && descriptionOf(skill.file)?.text;
  if (!written || written.length <= limit) return undefined;
  const text = written.collapseWhitespace();
  const at = text.locate(limit);
  const fates = skillFatesOf(context).filter(({ part }) => part.status !== 'disabled');
  if (!at || fates.length === 0) return undefined;
  const message = t(
    'This description has {0} characters, and `limits.description` is {1}.',
    text.length,
    limit,
  );
  return { at, severity: 'warning', message, harnesses: idsOf(fates) };
}
