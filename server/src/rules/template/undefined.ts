import { t } from '../../i18n';
import { inFile, withFields } from '../example';
import type { Rule } from '../rule';
import { reportsOf } from '../shared/reports';

export const templateUndefined: Rule = {
  id: 'template/undefined',
  severities: ['error'],
  example: inFile(
    'trip.system.md',
    `${withFields('variables: { persona: a guide }')}You are <<presona>>.`,
    `${withFields('variables: { persona: a guide }')}You are <<persona>>.`,
  ),
  explain: () => ({
    what: t(
      'A prompt file uses an undeclared `<<name>>`, or a dsh persona an unknown or malformed `{{name}}`.',
    ),
    why: t('The prompt cannot be rendered. In dsh, every turn fails.'),
    fix: t('Use the nearest name, or declare it.'),
  }),
  check: ({ losses }) => reportsOf(losses, 'undefined-variable'),
};
