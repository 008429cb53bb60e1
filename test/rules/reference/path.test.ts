import { describe, expect, test } from 'vitest';
import { skill } from '../../support/workspace';
import { check } from '../check';
import { checkAfter } from '../history';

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

describe('a file that git had', () => {
  const COMMITTED = Object.fromEntries(
    [
      'src/strings.ts',
      'scripts/seed.py',
      'net/transport.go',
      'web/pages/home.tsx',
      'config.yaml',
      'out/report.md',
    ].map((path) => [path, '']),
  );
  const NOW = { 'src/a.ts': '', 'web/app.tsx': '', '.gitignore': 'out/' };
  const found = (text: string) => checkAfter(COMMITTED, { ...NOW, 'AGENTS.md': text }).marked;

  test.each([
    ['Add new helpers to `src/strings.ts`.', 'src/strings.ts'],
    ['Do not edit `src/strings.ts` by hand.', 'src/strings.ts'],
    ['Create new helpers in `src/strings.ts`.', 'src/strings.ts'],
    ['If you change `src/strings.ts`, run the tests.', 'src/strings.ts'],
    ['Legacy code is in **src/strings.ts**.', 'src/strings.ts'],
    ['\ufeffRun `python scripts/seed.py --all`.\r\n', 'scripts/seed.py'],
    ['```sh\r\npython ./scripts/seed.py --all\r\n```', './scripts/seed.py'],
    ['Retries are in `transport.go`.', 'transport.go'],
    ['Retries are in transport.go.', 'transport.go'],
    ['不要手动修改src/strings.ts文件。', 'src/strings.ts'],
    ['See `pages/home.tsx`.', 'pages/home.tsx'],
    ['Pages match `web/pages/*.tsx`.', 'web/pages/'],
    ['```\nweb/\n├── app.tsx\n└── pages/   # Routes\n```', 'pages/'],
    ['```\nharbour/\n└── src/\n    ├── a.ts\n    └── strings.ts\n```', 'strings.ts'],
  ])('is reported in %j', (text, path) => {
    expect(found(text)).toEqual([`reference/path «${path}»`]);
  });

  test.each([
    '`src/strings.ts` was removed.',
    'We have removed\n`src/strings.ts` and `scripts/seed.py`.',
    'Use `src/a.ts` instead of `src/strings.ts`.',
    'Read `src/strings.ts` if it exists.',
    'Create `src/strings.ts` first.',
    'Run `cp a.ts src/strings.ts`.\n\nThen read `src/strings.ts`.',
    'Do not wait for the deleted job or `src/strings.ts`.',
    '`src/strings.ts` 已删除。',
    '```sh\ncat src/strings.ts 2>/dev/null\n```',
    "```ts\nimport './src/strings.ts';\n```",
    'See https://example.com/src/strings.ts.',
    'Users keep theirs in `config.yaml`.',
    'Read `out/report.md`.',
  ])('is not in %j', (text) => expect(found(text)).toEqual([]));

  test.each([
    ['upstream/add-strings', 0],
    ['origin/main', 1],
  ])('may come with the branch %s that a skill merges', (branch, count) => {
    const text = `${skill('add')}Run \`git merge ${branch}\`. Then read \`src/strings.ts\`.`;
    const now = { ...NOW, '.agents/skills/add/SKILL.md': text };
    expect(checkAfter(COMMITTED, now).marked).toHaveLength(count);
  });
});

test('a dead link needs no evidence, unless it leads into an empty submodule', () => {
  const text = 'See [a](docs/gone.md) and [b](vendor/lib/README.md).';
  expect(check({ 'AGENTS.md': text, 'vendor/lib': null }, ['codex']).found).toEqual([
    'reference/path warning [codex] «docs/gone.md»',
  ]);
});

test('a path in other letters gets those of the file, on any disk', () => {
  const result = check({ 'AGENTS.md': 'Fill in `docs/FORM.md`.', 'docs/form.md': '' });
  expect(result.fix('reference/path').text).toBe('Fill in `docs/form.md`.');
});
