import { t } from '../../i18n';
import { inFile, withFields } from '../example';
import type { Rule } from '../rule';
import { reportsOf } from '../shared/reports';

export const scopeKey: Rule = {
  id: 'scope/key',
  severities: ['warning'],
  example: inFile(
    '.claude/rules/python.md',
    `${withFields('globs: "**/*.py"')}Use ruff.`,
    `${withFields('paths: "**/*.py"')}Use ruff.`,
    { 'main.py': '' },
  ),
  explain: () => ({
    what: t(
      'A rule or skill is meant for some files, in a way that this harness ignores, or has no scope at all.',
    ),
    why: t(
      'Each harness has a key of its own for that. With another, the rule is sent with every request, or never.',
    ),
    fix: t('Use the key that the message names.'),
  }),
  check: ({ losses }) => reportsOf(losses, 'scope'),
};
