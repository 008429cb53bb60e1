import { expect, test } from 'vitest';
import { check } from '../check';

test.each(['See `src/tides.js`.', '\ufeffSee `src/tides.js`.\r\n'])(
  '%j gets the file as it is now named',
  (text) => {
    const result = check({ 'AGENTS.md': text, 'src/tides.ts': '' });
    expect(result.found).toEqual(['reference/path warning [dsh,codex] «src/tides.js»']);
    expect(result.fix('reference/path')).toMatchObject({
      text: text.replace('.js', '.ts'),
      left: [],
    });
  },
);

test('a link follows the file that has moved', () => {
  const result = check({ 'AGENTS.md': 'See [ports](docs/ports.md).', 'docs/sea/ports.md': '' });
  expect(result.fix('reference/path')).toMatchObject({
    text: 'See [ports](docs/sea/ports.md).',
    left: [],
  });
});

test.each([
  'Put it in `out/report.md`, or `owner/repo`.',
  'See `src/tides.ts`.',
  'Add `src/ports.ts`.',
  '```\nSee `src/tides.js`.\n```',
])('%j is no evidence of a stale path', (text) => {
  expect(check({ 'AGENTS.md': text, 'src/tides.ts': '' }).found).toEqual([]);
});
