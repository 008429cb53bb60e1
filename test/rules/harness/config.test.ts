import { expect, test } from 'vitest';
import { check } from '../check';
import { filler } from '../inputs';

test("a harness's broken config is a finding on that file, and the others go on", () => {
  const result = check({
    '~/.codex/config.toml': 'a = = 1',
    '.dsh': null,
    'AGENTS.md': filler(70_000),
  });
  expect(result.in('~/.codex/config.toml')).toMatchObject([
    { rule: 'harness/config', severity: 'error' },
  ]);
  expect(result.in('AGENTS.md').flatMap(({ harnesses }) => harnesses)).toContain('dsh');
});
