import { t } from '../../i18n';
import { inFile } from '../example';
import type { Rule } from '../rule';
import { reportsOf } from '../shared/reports';

export const sectionComplete: Rule = {
  id: 'section/complete',
  severities: ['warning', 'info'],
  example: inFile(
    'trip.system.md',
    '<!-- section: persona complete -->\nYou plan journeys.\n<!-- section: rules -->\nBe brief.',
    '<!-- section: persona -->\nYou plan journeys.\n<!-- section: rules -->\nBe brief.',
  ),
  explain: () => ({
    what: t('A `complete` section removes other sections.'),
    why: t(
      'It becomes the whole system prompt. In a dsh preset the guidance for every tool goes too, so there it is a warning.',
    ),
    fix: t('Remove `complete`, unless that is what you want.'),
  }),
  check: ({ losses }) => reportsOf(losses, 'complete', { byPlace: true }),
};
