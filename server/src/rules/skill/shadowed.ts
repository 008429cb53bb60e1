import { t } from '../../i18n';
import type { Rule } from '../rule';
import { reportsOf } from '../shared/reports';

export const skillShadowed: Rule = {
  id: 'skill/shadowed',
  severities: ['warning'],
  example: {
    bad: '.dsh/skills/ship/SKILL.md      name: ship\n.agents/skills/ship/SKILL.md   name: ship',
    good: '.dsh/skills/ship/SKILL.md        name: ship\n.agents/skills/deploy/SKILL.md   name: deploy',
  },
  explain: () => ({
    what: t('Another skill of the same name wins.'),
    why: t(
      'A harness lists one skill for each name, and the model never hears of the other. A link to the same file is no clash.',
    ),
    fix: t('Rename or remove one of them.'),
  }),
  check: ({ hits }) => reportsOf(hits, 'shadowed', { byPlace: true }),
};
