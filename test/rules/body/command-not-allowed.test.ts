import { expect, test } from 'vitest';
import { skill } from '../../support/workspace';
import { check } from '../check';
import { CLAUDE } from '../inputs';

const running = (extra = '', others = {}) =>
  check({
    [CLAUDE]: `${skill('tides', undefined, extra)}The tide now: !\`tidectl now\``,
    ...others,
  });

test.each(['', 'allowed-tools: Bash(tidectl later)\n'])(
  'the command is marked with %j',
  (extra) => {
    expect(running(extra).found).toEqual([
      'body/command-not-allowed warning [claude-code] «!`tidectl now`»',
    ]);
  },
);

const ALLOWED = '{"permissions": {"allow": ["Bash(tidectl:*)"]}}';

test("the skill or the user's settings may allow it", () => {
  expect(running('allowed-tools: Bash(tidectl now)\n').found).toEqual([]);
  expect(running('', { '~/.claude/settings.json': ALLOWED }).found).toEqual([]);
});

test("the project's settings count only once it is trusted, which is advice", () => {
  expect(running('', { '.claude/settings.json': ALLOWED }).all).toMatchObject([
    { rule: 'body/command-not-allowed', severity: 'info' },
  ]);
});
