import { t } from '../../i18n';
import { inFile, withFields } from '../example';
import type { Rule } from '../rule';
import { reportsOf } from '../shared/reports';

export const promptBudget: Rule = {
  id: 'prompt/budget',
  severities: ['warning'],
  marksNoText: true,
  example: inFile(
    'trip.system.md',
    `${withFields('budget: 10')}You plan journeys.`,
    `${withFields('budget: 100')}You plan journeys.`,
  ),
  explain: () => ({
    what: t('A system prompt has more bytes than the `budget` of its file.'),
    why: t('Every request pays for it, and the file sets this limit itself.'),
    fix: t('Shorten it, or raise `budget`.'),
  }),
  check: ({ losses }) => reportsOf(losses, 'prompt-budget'),
};
