// The rows that come with dsh, as far as they shape the first request.
import { Config } from './config';
import { PLUGIN_PREFIX, type Row } from './row';

export const PROFILES = ['web', 'headless'] as const;
export type Profile = (typeof PROFILES)[number];

export const DEFAULT_PRESET = 'standard';
export const SHIPPED_PRESETS: readonly string[] = [DEFAULT_PRESET, 'code', 'minimal', 'cordis'];
export const SHIPPED_MAX_BYTES = 65_536;
export const SHIPPED_MODEL = { provider: 'deepseek-official', model: 'deepseek-v4-flash' };
const SHIPPED_PERSONA =
  'You are a coding agent powered by the {{model}} model. Your working directory is {{cwd}}.';

/** The rows that `web` switches off, and leaves to the preset. */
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

export function profileRows(profile: Profile): Row[] {
  const isWeb = profile === 'web';
  return [
    shippedRow('agent-default-model', SHIPPED_MODEL),
    shippedRow('system-prompt', { persona: SHIPPED_PERSONA }),
    ...agentRows(isWeb),
    ...(isWeb ? [shippedRow('agent-presets', { default: DEFAULT_PRESET })] : []),
  ];
}

export function presetRows(id: string): Row[] {
  if (id !== 'minimal')
    return [shippedRow('persona', { text: SHIPPED_PERSONA }), ...agentRows(false)];
  const text = 'You are a helpful software engineer assistant.';
  return [shippedRow('persona', { text, complete: true, includeRuntimeContext: false })];
}
