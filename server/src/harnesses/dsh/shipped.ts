// The bundles and rows that come with dsh, as far as they shape what the model reads.
import type { Machine } from '../../model/session';
import type { Release } from '../../model/release';
import { Config } from './config';
import { has, isCurrent, personaSections, PREFIX, rosterOf, SUFFIX, WHOLE } from './releases';
import { PLUGIN_PREFIX, type Row } from './row';

export const PROFILES = ['web', 'headless', 'desktop', 'sdk', 'sdk-minimal', 'acp'] as const;
export type Profile = (typeof PROFILES)[number];

/** The bundles of each profile, until its `package.json` lists others. */
const PROFILE_BUNDLES: Record<Profile, string[]> = {
  web: ['base', 'web-app'],
  headless: ['base', 'headless'],
  desktop: ['base', 'web-app'],
  sdk: ['base', 'sdk-app'],
  'sdk-minimal': ['sdk-minimal'],
  acp: ['base', 'acp-app'],
};

/** The row that names the model. Under the `sdk` profiles, the program that drives dsh does. */
export const MODEL_ROWS: Partial<Record<Profile, string>> = {
  web: 'agent-default-model',
  headless: 'agent-default-model',
  desktop: 'agent-default-model',
  acp: 'acp',
};

export const DEFAULT_PRESET = 'standard';
export const SHIPPED_MAX_BYTES = 65_536;
const PROVIDER = 'deepseek-official';
const FIRST_MODEL = { provider: PROVIDER, model: 'deepseek-v4-flash' };
const OPENING = 'You are a coding agent powered by the {{model}} model.';
const CLOSING = 'Your working directory is {{cwd}}.';
const MINIMAL = 'You are a helpful software engineer assistant.';

/** The rows that a profile with presets switches off, and leaves to the preset. */
export const AGENT_ROWS = ['agent-instructions', 'skill-filesystem', 'tool-skill'];

/** The preset for writing plugins, which comes with skills of the vendor's. */
export const AUTHORING_PRESET = 'cordis';

export function authoringSkills(release: Release): string[] {
  const later = isCurrent(release) ? ['agent-experience', 'cordis-composition-reference'] : [];
  return ['cordis-plugin-development', 'editing-cordis-compositions', ...later];
}

export function shippedModel(release: Release): { provider: string; model: string } {
  return isCurrent(release) ? { provider: PROVIDER, model: 'deepseek-flash' } : FIRST_MODEL;
}

/** Without a config, a row that is there already keeps its own. */
function shippedRow(id: string, config?: object, disabled = false): Row {
  const configs = config ? [new Config(undefined, config)] : [];
  return { id, name: PLUGIN_PREFIX + id, configs, disabled };
}

function agentRows(): Row[] {
  const budget = { maxBytes: SHIPPED_MAX_BYTES };
  return AGENT_ROWS.map((id) => shippedRow(id, id === 'agent-instructions' ? budget : undefined));
}

export function profilesOf(release: Release): readonly Profile[] {
  return PROFILES.filter((profile) => {
    const change = changeWith(profile);
    return !change || has(release, change);
  });
}

/** The change that a profile came with, unless it was there from the first. */
export function changeWith(profile: string): 'ptc' | 'logV3' | undefined {
  if (profile === 'desktop') return 'ptc';
  return /^(?:sdk|sdk-minimal|acp)$/.test(profile) ? 'logV3' : undefined;
}

export function hasWebApp(profile: string): boolean {
  return profile === 'web' || profile === 'desktop';
}

export function usualBundles(profile: Profile): string[] {
  return PROFILE_BUNDLES[profile].map((name) => PLUGIN_PREFIX + name);
}

export function shippedPresets(release: Release): string[] {
  return [DEFAULT_PRESET, has(release, 'ptc') ? 'ptc' : 'code', 'minimal', AUTHORING_PRESET];
}

function personaConfig(release: Release, plugin: 'system-prompt' | 'persona'): object {
  if (!has(release, 'prefix')) return { [WHOLE.keys[plugin]]: `${OPENING} ${CLOSING}` };
  const suffix = has(release, 'sharedHome') ? undefined : CLOSING;
  return { [PREFIX.keys[plugin]]: OPENING, [SUFFIX.keys[plugin]]: suffix };
}

/** The rows that a shipped bundle adds or changes. Nothing for any other package. */
export function bundleRows(name: string, release: Release, env: Machine['env']): Row[] | undefined {
  const persona = shippedRow('system-prompt', personaConfig(release, 'system-prompt'));
  switch (name.startsWith(PLUGIN_PREFIX) && name.slice(PLUGIN_PREFIX.length)) {
    case 'base':
      return [
        shippedRow('agent-default-model', shippedModel(release)),
        shippedRow('skill'),
        ...agentRows(),
        shippedRow(
          'spill-policy',
          isCurrent(release) ? { maxInlineTokens: 12_500 } : { maxInlineBytes: 50_000 },
        ),
        shippedRow('system-prompt'),
      ];
    case 'headless':
    case 'sdk-app':
      return [persona];
    case 'acp-app':
      return [persona, shippedRow('acp', FIRST_MODEL)];
    case 'web-app':
      return [
        persona,
        ...AGENT_ROWS.map((id) => shippedRow(id, undefined, true)),
        shippedRow(rosterOf(release), { default: DEFAULT_PRESET }),
        ...(has(release, 'presetRows') ? shippedPresets(release) : []).map((id) => ({
          ...shippedRow('agent-preset', { id }),
          id: `preset-${id}`,
        })),
      ];
    case 'sdk-minimal': {
      const flags = { includeHarnessIdentity: false, includeRuntimeContext: false };
      return [
        shippedRow('system-prompt', { ...flags, personaPrefix: env.DSH_SYSTEM_PROMPT ?? MINIMAL }),
      ];
    }
    default:
      return undefined;
  }
}

export function presetRows(id: string, release: Release): Row[] {
  if (id !== 'minimal')
    return [shippedRow('persona', personaConfig(release, 'persona')), ...agentRows()];
  const [{ keys }] = personaSections(release);
  const config = { [keys.persona]: MINIMAL, complete: true, includeRuntimeContext: false };
  return [shippedRow('persona', config)];
}
