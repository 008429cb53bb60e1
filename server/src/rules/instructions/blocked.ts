import { t } from '../../i18n';
import { inFile } from '../example';
import type { Rule } from '../rule';
import { reportsOf } from '../shared/reports';

export const instructionsBlocked: Rule = {
  id: 'instructions/blocked',
  severities: ['error'],
  example: inFile('HERMES.md', 'Check in with the team first.', 'Ask the team first.'),
  explain: () => ({
    what: t('A harness takes some wording for a prompt injection, and blocks the whole file.'),
    why: t('The model gets a one-line notice in place of the file. Everyday phrases are enough.'),
    fix: t('Say it in other words.'),
  }),
  check: ({ losses }) => reportsOf(losses, 'phrase'),
};
