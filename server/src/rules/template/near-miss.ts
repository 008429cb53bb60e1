import { t } from '../../i18n';
import { inFile } from '../example';
import type { Rule } from '../rule';
import { reportsOf } from '../shared/reports';

export const templateNearMiss: Rule = {
  id: 'template/near-miss',
  severities: ['warning'],
  example: inFile(
    'reply.txt',
    'Greet <<customer>>. Thank <<custmer>>.',
    'Greet <<customer>>. Thank <<customer>>.',
    { 'preamble.yaml': 'templates: [reply.txt]' },
  ),
  explain: () => ({
    what: t('In a file under `templates`, a name occurs once and is nearly the same as another.'),
    why: t('A program that fills in one of them leaves the other as it is.'),
    fix: t('Use the other name. If both are meant, declare them under `variables`.'),
  }),
  check: ({ losses }) => reportsOf(losses, 'near-miss'),
};
