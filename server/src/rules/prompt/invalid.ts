import { t } from '../../i18n';
import { inFile } from '../example';
import type { Rule } from '../rule';
import { reportsOf } from '../shared/reports';

export const promptInvalid: Rule = {
  id: 'prompt/invalid',
  severities: ['error', 'warning'],
  example: inFile(
    'trip.system.md',
    '<!-- section: rules order=first -->\nBe brief.',
    '<!-- section: rules order=1 -->\nBe brief.',
  ),
  explain: () => ({
    what: t(
      'A prompt file has a bad marker, key, scope, include or tool, a clash of names, or two `complete` sections.',
    ),
    why: t('The prompt cannot be rendered. An unknown key is only a warning.'),
    fix: t('Correct what the message names.'),
  }),
  check: ({ losses }) => reportsOf(losses, 'invalid-prompt'),
};
