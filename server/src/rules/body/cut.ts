import { t } from '../../i18n';
import { inFile, TIDES, TIDES_SKILL } from '../example';
import type { Rule } from '../rule';
import { reportsOf, withSize } from '../shared/reports';

export const bodyCut: Rule = {
  id: 'body/cut',
  severities: ['warning'],
  marksNoText: true,
  example: inFile(
    TIDES,
    [TIDES_SKILL, { repeat: 'Keep every change small.\n', times: 2400 }],
    TIDES_SKILL,
  ),
  explain: () => ({
    what: t('A skill is too long to be loaded whole.'),
    why: t(
      'A skill arrives as the result of a tool, and harnesses cut long results: some at the end, and some in the middle.',
    ),
    fix: t('Move detail into files that the body links to.'),
  }),
  check: ({ file, losses }) =>
    reportsOf(losses, 'body-cut').map((report) => withSize(file, report)),
};
