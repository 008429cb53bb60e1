import { excerpt, joined, msg, t } from '../../i18n';
import { groupBy } from '../../lists';
import { idsOf } from '../../model/run';
import { firstWorkingRule } from '../../syntax/working-rules';
import { inFile } from '../example';
import type { Rule } from '../rule';

export const dshPersonaDiscipline: Rule = {
  id: 'dsh/persona-discipline',
  severities: ['info'],
  example: inFile(
    '~/.dsh/cordis.patch.yml',
    '- id: system-prompt\n  config:\n    personaPrefix: You are a release engineer. Always run the tests first.',
    '- id: system-prompt\n  config:\n    personaPrefix: You are a release engineer.',
    { 'preamble.yaml': 'dsh: { profile: headless }' },
  ),
  explain: () => ({
    what: t('A dsh persona holds working rules.'),
    why: t('Rules were reported to be ignored in a persona and followed in AGENTS.md.'),
    fix: t('Move them to AGENTS.md.'),
  }),
  check({ fates }) {
    const personas = fates.filter(({ part }) => part.isPersona);
    return groupBy(personas, ({ part }) => part.source?.start).flatMap((same) => {
      const { text } = same[0].part;
      const rule = firstWorkingRule(text.text);
      const at = rule && text.locate(rule.start, rule.end);
      if (!at) return [];
      const message = joined(
        msg(
          'The model may ignore a working rule in a persona: "{0}".',
          excerpt(text.text.slice(rule.start, rule.end), 60),
        ),
        msg('Move the rules to AGENTS.md, and keep identity and facts here.'),
      );
      return [{ at, severity: 'info', message, harnesses: idsOf(same) }];
    });
  },
};
