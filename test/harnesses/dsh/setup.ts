import { assembled } from '../../support/assembled';

export const PATCH = '~/.dsh/cordis.patch.yml';
export const PRESET = '~/.dsh/.agent-presets/ops/agent.cordis.yml';
export const SETTINGS = '~/.dsh/settings.yaml';
export const HEADLESS = { options: { profile: 'headless' } };
export const OPS = { options: { preset: 'ops' } };

export function row(id: string, config?: string) {
  return `- id: ${id}\n  name: '@deepseek-ai/dsh-${id}'\n${config ? `  config: ${config}\n` : ''}`;
}

export function patch(id: string, ...lines: string[]) {
  return `- id: ${id}\n  config:\n${lines.map((line) => `    ${line}\n`).join('')}`;
}

export const dsh = assembled.bind(undefined, 'dsh');
