import { t } from '../../i18n';
import { inFile } from '../example';
import type { Rule } from '../rule';
import { reportsOf, withSize } from '../shared/reports';

export const instructionsStripped: Rule = {
  id: 'instructions/stripped',
  severities: ['warning'],
  example: inFile('SOUL.md', '---\nBe brief.\n\n---\nBe kind.', 'Be brief.\n\n---\nBe kind.', {
    'agent.json': '{}',
  }),
  explain: () => ({
    what: t('A harness removes text, or leaks text that it should remove, by accident.'),
    why: t(
      'A rule at the top passes for frontmatter, and a mistyped marker is sent with what it encloses.',
    ),
    fix: t('Change the rule or the marker that the message names.'),
  }),
  check: ({ file, losses }) =>
    reportsOf(losses, 'stripped').map((report) => withSize(file, report)),
};
