import { assembled } from '../../support/assembled';

export const PATCH = '~/.dsh/cordis.patch.yml';
export const PRESET = '~/.dsh/.agent-presets/ops/agent.cordis.yml';
export const SETTINGS = '~/.dsh/settings.yaml';
export const WEB = '~/.dsh/profiles/web/cordis.patch.yml';
export const FIRST = { releases: { dsh: '0.1.0-rc.8' } };
export const HEADLESS = { options: { profile: 'headless' } };
export const OPS = { options: { preset: 'ops' } };

export function row(id: string, config?: string) {
  return `- id: ${id}\n  name: '@deepseek-ai/dsh-${id}'\n${config ? `  config: ${config}\n` : ''}`;
}

export function patch(id: string, ...lines: string[]) {
  return `- id: ${id}\n  config:\n${lines.map((line) => `    ${line}\n`).join('')}`;
}

export function inserting(rows: string) {
  return `- insert:\n${rows.replace(/^(?=.)/gm, '    ')}`;
}

/** A patch entry that declares a preset. */
export function declared(id: string, rows: string) {
  const head = `- id: preset-${id}\n  name: '@deepseek-ai/dsh-agent-preset'\n  config:\n    id: ${id}\n    plugins:\n`;
  return inserting(head + rows.replace(/^(?=.)/gm, '      '));
}

export const dsh = assembled.bind(undefined, 'dsh');
