// Inputs that the tests of several rules share.
import { skill } from '../support/workspace';
import { check, TIDES, withFields } from './check';

export const GOOD = skill('tides');
export const CLAUDE = '.claude/skills/tides/SKILL.md';
export const WHEN_FIELD = 'description: Use when asked for tide times.';

export const filler = (bytes: number) => `${'x'.repeat(bytes - 1)}\n`;

export const patch = (persona: string) => ({
  '~/.dsh/cordis.patch.yml': `- id: system-prompt\n  config:\n    persona: ${persona}\n`,
});

export const checkFields = (text: string, harnesses?: string[]) =>
  check({ [TIDES]: withFields(text) }, harnesses);

export const checkInClaude = (text: string) => check({ [CLAUDE]: withFields(text) });

export const checkDescription = (value: string, harnesses?: string[], extra = '') =>
  check({ [TIDES]: skill('tides', value, extra) }, harnesses);

export const checkBody = (body: string) => check({ [CLAUDE]: GOOD + body });

export const checkPrompt = (fields: string, body: string, others = {}) =>
  check({ 'a.system.md': withFields(fields, body), ...others });

export const checkScope = (fields: string) =>
  check({ '.claude/rules/api.md': withFields(fields), 'src/a.ts': '' });
