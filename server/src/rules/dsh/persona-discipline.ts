import { t } from '../../i18n';
import type { Rule } from '../rule';
import { reportsOf } from '../shared/reports';

export const dshPersonaDiscipline: Rule = {
  id: 'dsh/persona-discipline',
  severities: ['info'],
  example: {
    bad: 'text: You are a release engineer. Always run the tests first.',
    good: 'text: You are a release engineer.',
  },
  explain: () => ({
    what: t('A dsh persona holds working rules.'),
    why: t('Rules were reported to be ignored in a persona and followed in AGENTS.md.'),
    fix: t('Move them to AGENTS.md.'),
  }),
  check: ({ hits }) => reportsOf(hits, 'persona-rules'),
};
