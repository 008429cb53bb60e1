import { t } from '../../i18n';
import type { Rule } from '../rule';
import { reportsOf } from '../shared/reports';

export const sectionComplete: Rule = {
  id: 'section/complete',
  severities: ['warning', 'info'],
  example: { bad: '<!-- section: persona complete -->', good: '<!-- section: persona -->' },
  explain: () => ({
    what: t('A `complete` section removes other sections.'),
    why: t(
      'It becomes the whole system prompt. In a dsh preset the guidance for every tool goes too, so there it is a warning.',
    ),
    fix: t('Remove `complete`, unless that is what you want.'),
  }),
  check: ({ hits }) => reportsOf(hits, 'complete', { byPlace: true }),
};
