import { t } from '../../i18n';
import { inFile } from '../example';
import type { Rule } from '../rule';
import { reportsOf } from '../shared/reports';

export const instructionsOverridden: Rule = {
  id: 'instructions/overridden',
  severities: ['warning'],
  example: inFile('CLAUDE.md', 'Reply briefly.', '@AGENTS.md\n\nReply briefly.', {
    'AGENTS.md': 'Run the tests.',
  }),
  explain: () => ({
    what: t(
      'An instruction file is hidden by another, which has other text and does not import it.',
    ),
    why: t('Some harnesses read only the first of several names that they find.'),
    fix: t('Import it from the winner where the harness can, or merge the two.'),
  }),
  // Each winner is a finding of its own, since the advice for one is wrong for another.
  check: ({ losses }) => reportsOf(losses, 'hidden'),
};
