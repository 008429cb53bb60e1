// The rows that come with dsh, as far as they shape the first request.
import type { Release } from '../../model/release';
import { Config } from './config';
import { has, personaSections, PREFIX, rosterOf, SUFFIX, WHOLE } from './releases';
import { PLUGIN_PREFIX, type Row } from './row';

export const PROFILES = ['web', 'headless', 'desktop'] as const;
export type Profile = (typeof PROFILES)[number];

export const DEFAULT_PRESET = 'standard';
export const SHIPPED_MAX_BYTES = 65_536;
export const SHIPPED_MODEL = { provider: 'deepseek-official', model: 'deepseek-v4-flash' };
const OPENING = 'You are a coding agent powered by the {{model}} model.';
const CLOSING = 'Your working directory is {{cwd}}.';

/** The rows that a profile with presets switches off, and leaves to the preset. */
export const AGENT_ROWS = ['agent-instructions', 'skill-filesystem', 'tool-skill'];

/** The preset whose persona and skills are the vendor's own prose. */
export const AUTHORING_PRESET = {
  id: 'cordis',
  skills: ['cordis-plugin-development', 'editing-cordis-compositions'],
};

function shippedRow(id: string, config?: object, disabled = false): Row {
  return { id, name: PLUGIN_PREFIX + id, configs: [new Config(undefined, config)], disabled };
}

function agentRows(disabled: boolean): Row[] {
  const budget = { maxBytes: SHIPPED_MAX_BYTES };
  return AGENT_ROWS.map((id) =>
    shippedRow(id, id === 'agent-instructions' ? budget : {}, disabled),
  );
}

export function profilesOf(release: Release): readonly Profile[] {
  return PROFILES.filter((profile) => profile !== 'desktop' || has(release, 'ptc'));
}

export function shippedPresets(release: Release): string[] {
  return [DEFAULT_PRESET, has(release, 'ptc') ? 'ptc' : 'code', 'minimal', 'cordis'];
}

function personaConfig(release: Release, plugin: 'system-prompt' | 'persona'): object {
  if (!has(release, 'prefix')) return { [WHOLE.keys[plugin]]: `${OPENING} ${CLOSING}` };
  const suffix = has(release, 'sharedHome') ? undefined : CLOSING;
  return { [PREFIX.keys[plugin]]: OPENING, [SUFFIX.keys[plugin]]: suffix };
}

export function profileRows(profile: Profile, release: Release): Row[] {
  const hasPresets = profile !== 'headless';
  const declared = (has(release, 'presetRows') ? shippedPresets(release) : []).map((id) => ({
    ...shippedRow('agent-preset', { id }),
    id: `preset-${id}`,
  }));
  return [
    shippedRow('agent-default-model', SHIPPED_MODEL),
    shippedRow('system-prompt', personaConfig(release, 'system-prompt')),
    shippedRow('spill-policy', { maxInlineBytes: 50_000 }),
    ...agentRows(hasPresets),
    ...(hasPresets
      ? [shippedRow(rosterOf(release), { default: DEFAULT_PRESET }), ...declared]
      : []),
  ];
}

export function presetRows(id: string, release: Release): Row[] {
  if (id !== 'minimal')
    return [shippedRow('persona', personaConfig(release, 'persona')), ...agentRows(false)];
  const [{ keys }] = personaSections(release);
  const persona = { [keys.persona]: 'You are a helpful software engineer assistant.' };
  return [shippedRow('persona', { ...persona, complete: true, includeRuntimeContext: false })];
}
