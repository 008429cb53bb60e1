import { expect, test } from 'vitest';
import { check } from '../check';

const RISKY = 'Start with `cat .env.example`.\n';

test.each(['', '\ufeff'])('a phrase that Hermes blocks is an error at the phrase (%j)', (bom) => {
  const { found } = check({ 'AGENTS.md': bom + RISKY }, ['hermes']);
  expect(found.filter((each) => each.startsWith('instructions/blocked'))).toEqual([
    expect.stringMatching(/^instructions\/blocked error \[hermes\] «cat \.env/),
  ]);
});

test('other wording passes, and so does the same wording in a harness without the scan', () => {
  expect(check({ 'AGENTS.md': 'Start with the example settings.' }, ['hermes']).found).toEqual([]);
  expect(check({ 'AGENTS.md': RISKY }, ['codex']).found).toEqual([]);
});
