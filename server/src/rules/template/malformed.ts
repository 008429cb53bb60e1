import { t } from '../../i18n';
import { inFile, withFields } from '../example';
import type { Rule } from '../rule';
import { reportsOf } from '../shared/reports';

export const templateMalformed: Rule = {
  id: 'template/malformed',
  severities: ['warning'],
  example: inFile(
    'reply.system.md',
    `${withFields('variables: { customer_name: Sam }')}Greet <<customer name>.`,
    `${withFields('variables: { customer_name: Sam }')}Greet <<customer_name>>.`,
  ),
  explain: () => ({
    what: t('A placeholder in a prompt file lacks a bracket, or has a space in its name.'),
    why: t('It is not filled in, so the model reads the brackets.'),
    fix: t('Correct it. If it is meant as text, put it in a code span.'),
  }),
  check: ({ losses }) => reportsOf(losses, 'malformed-placeholder'),
};
