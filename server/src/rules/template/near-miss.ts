import { t } from '../../i18n';
import type { Rule } from '../rule';
import { reportsOf } from '../shared/reports';

export const templateNearMiss: Rule = {
  id: 'template/near-miss',
  severities: ['warning'],
  example: {
    bad: 'Greet <<customer>>. Thank <<custmer>>.',
    good: 'Greet <<customer>>. Thank <<customer>>.',
  },
  explain: () => ({
    what: t('In a file under `templates`, a name occurs once and is nearly the same as another.'),
    why: t('A program that fills in one of them leaves the other as it is.'),
    fix: t('Use the other name. If both are meant, declare them under `variables`.'),
  }),
  check: ({ hits }) => reportsOf(hits, 'near-miss'),
};
