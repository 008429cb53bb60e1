import { expect, test } from 'vitest';
import { at } from '../../support/workspace';
import { check, TIDES, withFields } from '../check';
import { GOOD } from '../inputs';

const AGENT = '.claude/agents/review.md';

test('the loser links to the winner', () => {
  const result = check({ [TIDES]: GOOD, '.dsh/skills/tides/SKILL.md': GOOD });
  expect(result.in(TIDES)).toMatchObject([
    { harnesses: ['dsh'], related: [{ at: { path: at('.dsh/skills/tides/SKILL.md') } }] },
  ]);
  expect(result.rules).toEqual(['skill/shadowed']);
});

test('a link to the same file is no clash', () => {
  expect(check({ [TIDES]: GOOD, '.dsh/skills': { symlink: '../.agents/skills' } }).found).toEqual(
    [],
  );
});

test("the project's subagent hides the home's", () => {
  const agent = withFields('name: review\ndescription: Use for reviews.');
  const result = check({ [AGENT]: agent, '~/.claude/agents/review.md': agent });
  expect(result.only('skill/shadowed').at.path).toBe(at('~/.claude/agents/review.md'));
});
