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
