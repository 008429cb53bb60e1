import { expect, test } from 'vitest';
import { CASE_BLIND, whereCaseCounts } from '../../support/system';
import { at } from '../../support/workspace';
import { check } from '../check';

test.each([...whereCaseCounts('agents.md', 'Agents.md'), 'AGENT.md', '.codex/AGENTS.md'])(
  '%s is moved',
  (path) => {
    const result = check({ [path]: 'Use pnpm.' }, ['dsh', 'codex']);
    expect(result.found).toEqual(['instructions/unseen warning [dsh,codex] «Use pnpm.»']);
    expect(result.fix('instructions/unseen')).toMatchObject({
      movedTo: at('AGENTS.md'),
      left: [],
    });
  },
);

test('nothing is moved over another file', () => {
  expect(
    check({ [CASE_BLIND ? 'AGENT.md' : 'agents.md']: 'A.', 'AGENTS.md': 'B.' }).only(
      'instructions/unseen',
    ).fixes,
  ).toEqual([]);
});

test("another harness's file names that harness", () => {
  expect(check({ 'GEMINI.md': 'A.' }, ['codex']).only('instructions/unseen').message).toContain(
    'Gemini CLI',
  );
});

test.each(['docs/agents.md', 'docs/PROFILE.md', 'docs/SOUL.md'])(
  '%s is a page like any other',
  (path) => {
    expect(check({ [path]: 'About.' }).found).toEqual([]);
  },
);
