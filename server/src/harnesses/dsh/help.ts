// Keys and snippets for patches and presets, as the release has them.
import { t } from '../../i18n';
import type { SettingsHelp, Snippet } from '../../model/harness';
import { BOOLEAN } from '../kit/shapes';
import { compositionOf } from './composition';
import { pluginIn } from './entries';
import { PATCH_FILE } from './patches';
import { has, personaSections } from './releases';
import { PLUGIN_PREFIX } from './row';
import { schemaOf } from './schema';
import { AGENT_ROWS, SHIPPED_MAX_BYTES } from './shipped';

function meanings(): Record<string, string> {
  return {
    persona: t("Who the agent is. A preset's persona replaces it."),
    text: t("Who the agent is. It replaces the profile's persona."),
    personaPrefix: t("Sent before the guidance for the tools. A preset's `prefix` replaces it."),
    personaSuffix: t(
      "Sent after the guidance for the tools. A preset's persona replaces it, even without a `suffix`.",
    ),
    prefix: t('Sent before the guidance for the tools, in place of `personaPrefix`.'),
    suffix: t(
      'Sent after the guidance for the tools. If it is left out, `personaSuffix` is blanked.',
    ),
    complete: t('`true` makes the first persona section the whole system prompt.'),
    maxBytes: t('The budget of the message that carries the instruction files.'),
    customSkillDirs: t("More folders of skills, after the project's and before the home's."),
    default: t('The preset of a new session.'),
    selectedDefault: t('The preset that was picked in the app. It wins over `default`.'),
    plugins: t('All the rows of this preset. It has no others.'),
  };
}

export const settingsHelp: SettingsHelp = {
  keysAt(session, path, maps) {
    const schema = path.at(-1) === 'config' && schemaOf(pluginIn(maps.at(-2)), session.release);
    const known = meanings();
    const presets = compositionOf(session).offers.map(({ id }) => id);
    return Object.entries(schema || {}).map(([name, shape]) => ({
      name,
      meaning: known[name],
      values: shape === BOOLEAN ? ['true', 'false'] : /default$/i.test(name) ? presets : undefined,
    }));
  },

  snippets({ release }, fileName) {
    const texts = (plugin: 'system-prompt' | 'persona'): string[] =>
      personaSections(release).flatMap(({ keys }, index) => [
        `    ${keys[plugin]}: |-`,
        index === 0 ? '      You are ${1:a coding agent}, running {{model}}.' : '      $2',
      ]);
    const row = (id: string): string[] => [`- id: ${id}`, `  name: '${PLUGIN_PREFIX}${id}'`];
    const persona = [...row('persona'), '  config:', ...texts('persona')];
    const ofPreset: Snippet = {
      label: 'dsh-persona',
      detail: t('A persona row for a preset'),
      lines: persona,
    };
    if (fileName !== PATCH_FILE) return [ofPreset];
    const ofProfile: Snippet = {
      label: 'dsh-persona-patch',
      detail: t('A persona for a profile'),
      lines: ['- id: system-prompt', '  config:', ...texts('system-prompt')],
    };
    if (!has(release, 'presetRows')) return [ofProfile];
    const budget = ['  config:', `    maxBytes: ${SHIPPED_MAX_BYTES}`];
    const others = AGENT_ROWS.flatMap((id) => [
      ...row(id),
      ...(id === 'agent-instructions' ? budget : []),
    ]);
    const lines = [
      '- insert:',
      '    - id: preset-${3:mine}',
      `      name: '${PLUGIN_PREFIX}agent-preset'`,
      '      config:',
      '        id: ${3:mine}',
      '        plugins:',
      ...[...persona, ...others].map((line) => `          ${line}`),
    ];
    return [ofProfile, ofPreset, { label: 'dsh-preset', detail: t('A preset of your own'), lines }];
  },
};
