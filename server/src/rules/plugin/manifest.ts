import { t } from '../../i18n';
import { inFile, TIDES_SKILL } from '../example';
import type { Rule } from '../rule';
import { reportsOf } from '../shared/reports';

export const pluginManifest: Rule = {
  id: 'plugin/manifest',
  severities: ['error', 'warning'],
  example: inFile(
    '.claude-plugin/plugin.json',
    '{"name": "harbour", "skills": "./extras"}',
    '{"name": "harbour", "skills": "./extra"}',
    { 'extra/tides/SKILL.md': TIDES_SKILL },
  ),
  explain: () => ({
    what: t(
      "A plugin's or marketplace's manifest cannot be read, or names a path that loads nothing.",
    ),
    why: t(
      'For one bad field a harness may skip the whole plugin. Only what decides which text reaches the model is checked.',
    ),
    fix: t('Correct what the message names.'),
  }),
  check: ({ losses }) => reportsOf(losses, 'manifest'),
};
