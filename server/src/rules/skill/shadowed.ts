import { t } from '../../i18n';
import { TIDES, TIDES_SKILL } from '../example';
import type { Rule } from '../rule';
import { reportsOf } from '../shared/reports';

export const skillShadowed: Rule = {
  id: 'skill/shadowed',
  severities: ['warning'],
  example: {
    bad: { '.dsh/skills/tides/SKILL.md': TIDES_SKILL, [TIDES]: `${TIDES_SKILL}Read the table.` },
    good: { [TIDES]: `${TIDES_SKILL}Read the table.` },
  },
  explain: () => ({
    what: t('Another skill, command or subagent of the same name wins.'),
    why: t(
      'A harness lists one file for each name, and the model never hears of the other. A link to the same file is no clash.',
    ),
    fix: t('Rename or remove one of them.'),
  }),
  check: ({ hits }) => reportsOf(hits, 'shadowed', { byPlace: true }),
};
