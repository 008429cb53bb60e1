import { expect, test } from 'vitest';
import { check } from '../check';

test('a rule at the top passes for frontmatter', () => {
  const result = check({ 'agent.json': '{}', 'SOUL.md': '---\nBe brief.\n\n---\nBe kind.\n' }, [
    'qwenpaw',
  ]);
  expect(result.rules).toEqual(['instructions/stripped']);
});
