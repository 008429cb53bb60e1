import { t } from '../../i18n';
import { inFile, withFields } from '../example';
import type { Rule } from '../rule';
import { reportsOf } from '../shared/reports';

const FIELDS = ['name: tides', 'description: Use when the user asks about tides.'];
const BODY = 'The tide now: !`tidectl now`';

export const bodyCommandNotAllowed: Rule = {
  id: 'body/command-not-allowed',
  severities: ['warning', 'info'],
  example: inFile(
    '.claude/skills/tides/SKILL.md',
    withFields(...FIELDS) + BODY,
    withFields(...FIELDS, 'allowed-tools: Bash(tidectl now)') + BODY,
  ),
  explain: () => ({
    what: t(
      'A skill or command runs a shell command as it loads, and no rule allows that command.',
    ),
    why: t('Nobody is asked for approval. The model receives an error, and none of the text.'),
    fix: t('Add a `Bash(…)` rule for it to `allowed-tools`.'),
  }),
  check: ({ losses }) => reportsOf(losses, 'command-not-allowed'),
};
