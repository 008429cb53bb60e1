// The rows that come with dsh, as far as they shape the first request.
import { Config } from './config';
import { shippedRow, type Row } from './rows';

export const PROFILES = ['web', 'headless'] as const;
export type Profile = (typeof PROFILES)[number];

export const DEFAULT_PRESET = 'standard';
export const SHIPPED_PRESETS: readonly string[] = [DEFAULT_PRESET, 'code', 'minimal', 'cordis'];
export const SHIPPED_MAX_BYTES = 65_536;
export const SHIPPED_MODEL = { provider: 'deepseek-official', model: 'deepseek-v4-flash' };
const SHIPPED_PERSONA =
  'You are a coding agent powered by the {{model}} model. Your working directory is {{cwd}}.';

/** The rows that `web` switches off, and leaves to the preset. */
export const AGENT_ROWS: readonly string[] = [
  'agent-instructions',
  'skill-filesystem',
  'tool-skill',
];

/** The preset whose persona and skills are the vendor's own prose. */
export const AUTHORING_PRESET = {
  id: 'cordis',
  skills: ['cordis-plugin-development', 'editing-cordis-compositions'],
};

function agentRows(disabled: boolean): Row[] {
  const budget = new Config({ maxBytes: SHIPPED_MAX_BYTES });
  return AGENT_ROWS.map((id) =>
    shippedRow(id, id === 'agent-instructions' ? budget : undefined, disabled),
  );
}

export function profileRows(profile: Profile): Row[] {
  const isWeb = profile === 'web';
  return [
    shippedRow('agent-default-model', new Config(SHIPPED_MODEL)),
    shippedRow('system-prompt', new Config({ persona: SHIPPED_PERSONA })),
    ...agentRows(isWeb),
    ...(isWeb ? [shippedRow('agent-presets', new Config({ default: DEFAULT_PRESET }))] : []),
  ];
}

export function presetRows(id: string): Row[] {
  if (id !== 'minimal') {
    return [shippedRow('persona', new Config({ text: SHIPPED_PERSONA })), ...agentRows(false)];
  }
  const text = 'You are a helpful software engineer assistant.';
  return [
    shippedRow('persona', new Config({ text, complete: true, includeRuntimeContext: false })),
  ];
}
