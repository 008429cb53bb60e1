import { t } from '../../i18n';
import { inFile } from '../example';
import type { Rule } from '../rule';
import { reportsOf } from '../shared/reports';

export const commandInvalid: Rule = {
  id: 'command/invalid',
  severities: ['error'],
  example: inFile('.gemini/commands/ship.toml', 'text = "Ship it."', 'prompt = "Ship it."'),
  explain: () => ({
    what: t('A command is dropped, or stops the harness.'),
    why: t(
      'A command with bad syntax or a missing field is simply not among those that the user can type.',
    ),
    fix: t('Correct what the message names.'),
  }),
  check: ({ losses }) => reportsOf(losses, 'command'),
};
