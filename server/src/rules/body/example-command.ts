import { t } from '../../i18n';
import { inFile, TIDES_SKILL } from '../example';
import type { Rule } from '../rule';
import { reportsOf } from '../shared/reports';

export const bodyExampleCommand: Rule = {
  id: 'body/example-command',
  severities: ['warning'],
  example: inFile(
    '.claude/skills/tides/SKILL.md',
    `${TIDES_SKILL}To insert output, write !\`command\`.`,
    `${TIDES_SKILL}To insert output, write ! \`command\` without the space.`,
  ),
  explain: () => ({
    what: t('A command that is only shown as an example is run when the skill or command loads.'),
    why: t(
      'Commands are run even in a code block. One that fails or is not allowed keeps the whole text from loading.',
    ),
    fix: t('Break the syntax with a space, or move the example into another file.'),
  }),
  check: ({ losses }) => reportsOf(losses, 'example-command'),
};
