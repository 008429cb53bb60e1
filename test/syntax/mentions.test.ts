import { describe, expect, test } from 'vitest';
import { contentOfBytes, SourceFile } from '../../server/src/files/source-file';
import { Certainty, mentionsOf } from '../../server/src/syntax/mentions';

const fileOf = (text: string) => new SourceFile('/a.md', contentOfBytes(Buffer.from(text)));
const { none, doubtful, possible, likely, certain } = Certainty;

test.each([
  ['LF', (text: string) => text],
  ['CRLF', (text: string) => text.replaceAll('\n', '\r\n')],
  ['a BOM', (text: string) => `\ufeff${text}`],
])('a mention has its range and its place, with %s', (_, saved) => {
  const file = fileOf(
    saved(
      '---\na: /aa\n---\n潮 /bb `/cc`\n\n<!-- /dd -->\n\n- x\n  ~~~\n  /ee\n  ~~~\n\n/ff\n\n    /gg\n',
    ),
  );
  expect(
    mentionsOf(file, 'name').map(
      ({ start, end, place }) => `${file.text.slice(start, end)} ${place}`,
    ),
  ).toEqual([
    'aa frontmatter',
    'bb prose',
    'cc span',
    'dd comment',
    'ee fence',
    'ff prose',
    'gg fence',
  ]);
});

test('a text is scanned once', () => {
  const file = fileOf('[a](a.md)');
  expect(mentionsOf(file, 'link')).toBe(mentionsOf(file, 'link'));
});

describe('certainty', () => {
  test.each([
    ['name', 'Run `/health` to check the API.', 'health', certain],
    ['name', 'The /health skill knows.', 'health', certain],
    ['name', '调用 `/health`。', 'health', certain],
    ['name', '```\nclaude /kit:health\n```', 'kit:health', certain],
    ['name', 'Use $health first.', 'health', likely],
    ['name', 'Then `/health-check`.', 'health-check', likely],
    ['name', 'Then `/health`.', 'health', possible],
    ['name', '`/health-check` returns 200.', 'health-check', possible],
    ['name', 'Set $health first.', 'health', doubtful],
    ['name', 'Run the check on the `/health` route.', 'health', doubtful],
    ['name', '通过接口调用 `/health`。', 'health', doubtful],
    ['name', '```\n/health-check\n```', 'health-check', doubtful],
    ['name', 'Probe GET /health first.', 'health', none],
    ['name', 'Run `du -s /health-check`.', 'health-check', none],
    ['link', '[a](my%20ports.md#x)', 'my ports.md', certain],
    ['link', '[a]: ../ports.md', '../ports.md', certain],
    ['link', '[a](path/to/ports.md)', 'path/to/ports.md', possible],
    ['link', '[a](example.com/a.html)', 'example.com/a.html', possible],
    ['link', '`[a](ports.md)`', 'ports.md', none],
    ['quotedPath', 'See `src/a.ts:12`.', 'src/a.ts', likely],
    ['quotedPath', 'See `a.ts`.', 'a.ts', possible],
    ['quotedPath', '```\n`src/a.ts`\n```', 'src/a.ts', doubtful],
    ['quotedPath', 'Start with `../`.', '../', none],
    ['script', 'Run `npm run build`.', 'build', certain],
    ['script', '```sh\nmake docs\n```', 'docs', certain],
    ['script', '```js\nmake docs\n```', 'docs', none],
    ['script', 'make sure of it', 'sure', none],
    ['variablePath', 'sh "${CLAUDE_SKILL_DIR}"/../a.sh', '../a.sh', certain],
    ['machinePath', 'It is in /Users/kim/a.csv.', '/Users/kim/a.csv', certain],
  ] as const)('of the %s in %j', (kind, text, target, certainty) => {
    const found = mentionsOf(fileOf(text), kind);
    expect(found.map((each) => [each.target, each.certainty])).toEqual([[target, certainty]]);
    expect(found[0]!.wording).toBeGreaterThanOrEqual(certainty);
  });
});

test.each([
  ['link', '[a](https://a.b/c.md) [b](#top) [c](/a.md)'],
  ['quotedPath', '---\na: `src/a.ts`\n---\n'],
  ['machinePath', '/home/user/a.csv'],
  ['script', '`npm install` `npm run lint --if-present` `make -f other.mk docs`'],
] as const)('there is no %s in %j', (kind, text) => {
  expect(mentionsOf(fileOf(text), kind)).toEqual([]);
});

test.each([
  ['For example `src/a.ts`.', true],
  ['`src/a.ts` was removed.', true],
  ['例如 `src/a.ts`。', true],
  ['Do not guess. Read `src/a.ts`.', false],
  ['Read `new` and `src/a.ts`.', false],
])('%j is hedged: %s', (text, isHedged) => {
  expect(mentionsOf(fileOf(text), 'quotedPath')[0]!.isHedged).toBe(isHedged);
});

test.each(['pnpm --filter web run lint', 'npm run lint -w web', 'make -C web lint'])(
  '`%s` picks a package or folder',
  (command) => {
    const [script] = mentionsOf(fileOf(command), 'script');
    expect([command.slice(script!.start, script!.end), script!.within]).toEqual(['lint', 'web']);
  },
);

test("a subagent's skills are names, and a comment among them is not", () => {
  const file = fileOf('---\nskills:\n  - tides # not ports\n  - kit:ebb\n---\n');
  const names = mentionsOf(file, 'name').map(({ target }) => target);
  expect(names).toEqual(['tides', 'kit:ebb']);
});
