import { expect, test } from 'vitest';
import { check, withFields } from '../check';

const AGENT = '.claude/agents/review.md';

test.each([
  'description: Use for reviews.',
  'name: review',
  'name: review\ndescription: Use for reviews.\nhooks: [a]',
])('a subagent is dropped with %j', (fields) => {
  expect(check({ [AGENT]: withFields(fields) }).only('subagent/frontmatter').severity).toBe(
    'error',
  );
});

test('a README among subagents is no subagent', () => {
  expect(check({ '.claude/agents/README.md': '# Our agents\n' }).found).toEqual([]);
});

test.each([
  ['claude-code', '.claude'],
  ['gemini', '.gemini'],
  ['qwen-code', '.qwen'],
  ['copilot', '.github'],
])('%s drops a subagent without frontmatter, and notes are none', (harness, folder) => {
  const text = '# Writer\nYou write release notes.\n';
  const result = check({ [`${folder}/agents/writer.md`]: text }, [harness]);
  expect(result.fix('subagent/frontmatter').left).toEqual([]);
  const notes = ['_base.md', 'style-guide.md', 'writer/examples.md'];
  const entries = Object.fromEntries(notes.map((name) => [`${folder}/agents/${name}`, text]));
  expect(check(entries, [harness]).found).toEqual([]);
});

test("a Codex role's keys under a table are in the wrong place", () => {
  const role = '[agent]\nname = "a"\ndescription = "Use it."\ndeveloper_instructions = "Go."\n';
  const result = check({ '.codex/agents/a.toml': role }, ['codex']);
  expect(result.found).toEqual(['subagent/frontmatter error [codex] «agent»']);
  expect(result.all[0]!.message).toContain('in the wrong place, under `[agent]`');
});
