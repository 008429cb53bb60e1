import { t } from '../../i18n';
import { isSkillFileName } from '../../syntax/skill';
import { TIDES_SKILL } from '../example';
import type { Rule } from '../rule';
import { foundByLuck } from '../shared/letter-case';
import { reportsOf } from '../shared/reports';
import { withTriedMoves } from '../shared/tried-advice';

export const skillLocation: Rule = {
  id: 'skill/location',
  severities: ['warning'],
  readsProject: true,
  example: {
    bad: { '.dsh/skills/sea/tides/SKILL.md': TIDES_SKILL },
    good: { '.dsh/skills/tides/SKILL.md': TIDES_SKILL },
  },
  explain: () => ({
    what: t(
      'A skill lies in or beside a skill root, yet is not found there, or a link in a root leads nowhere.',
    ),
    why: t(
      'Each harness scans its own folders to its own depth, for files named exactly `SKILL.md`. A skill outside every root is taken to be published for others, and is not reported.',
    ),
    fix: t('Move or rename it, or add its folder to the roots.'),
  }),
  check: (context) => [
    ...reportsOf(withTriedMoves(context), 'location'),
    ...foundByLuck(context, isSkillFileName(context.path) ? ['SKILL.md'] : []),
  ],
};
