import { t } from '../../i18n';
import { TIDES_SKILL } from '../example';
import type { Rule } from '../rule';
import { reportsOf } from '../shared/reports';

const PLUGIN = {
  'kit/.claude-plugin/plugin.json': '{"name": "harbour"}',
  'kit/skills/tides/SKILL.md': TIDES_SKILL,
};

export const pluginInstructions: Rule = {
  id: 'plugin/instructions',
  severities: ['warning', 'info'],
  example: { bad: { ...PLUGIN, 'kit/CLAUDE.md': 'Give times in UTC.' }, good: PLUGIN },
  explain: () => ({
    what: t('A plugin has a CLAUDE.md, which nobody who installs it will get.'),
    why: t(
      "Only those who work in the plugin's own folder get it. At a repository's root that is often meant, so there it is advice.",
    ),
    fix: t('Move what they need into a skill.'),
  }),
  check: ({ losses }) => reportsOf(losses, 'unshipped'),
};
