import { t } from '../../i18n';
import { inFile } from '../example';
import type { Rule } from '../rule';
import { reportsOf } from '../shared/reports';

export const fileEncoding: Rule = {
  id: 'file/encoding',
  severities: ['error', 'warning'],
  example: inFile('AGENTS.md', { utf16: 'Run the tests.' }, 'Run the tests.'),
  explain: () => ({
    what: t('A harness drops or garbles the bytes of a file.'),
    why: t('An editor shows the file well, while the model gets noise or nothing.'),
    fix: t('Save it as UTF-8.'),
  }),
  check: ({ losses }) => reportsOf(losses, 'encoding'),
};
