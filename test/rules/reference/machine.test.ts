import { expect, test } from 'vitest';
import { check, TIDES } from '../check';
import { GOOD } from '../inputs';

test.each([
  '/Users/kim/harbour/data/tides.csv',
  '/home/kim/harbour/data/tides.csv',
  'C:\\Users\\kim\\harbour\\data\\tides.csv',
])('%s gets the path within the project', (path) => {
  const result = check({ 'AGENTS.md': `Samples are in \`${path}\`.`, 'data/tides.csv': '' });
  expect(result.found).toEqual([`reference/machine warning [dsh,codex] «${path}»`]);
  expect(result.fix('reference/machine')).toMatchObject({
    safe: false,
    text: 'Samples are in `data/tides.csv`.',
    left: [],
  });
});

test('a file gets one finding, which counts its paths', () => {
  const result = check({ 'AGENTS.md': 'Read /home/kim/a.txt. Then read /home/kim/b.txt.' });
  expect(result.found).toEqual(['reference/machine warning [dsh,codex] «/home/kim/a.txt»']);
  expect(result.all).toMatchObject([
    { message: expect.stringContaining('2 such paths'), fixes: [] },
  ]);
});

test("another product's sandbox is reported, unless the README has it too", () => {
  const entries = { [TIDES]: `${GOOD}Charts are in \`/mnt/user-data/outputs\`.` };
  expect(check(entries).found).toEqual([
    'reference/machine warning [dsh,codex] «/mnt/user-data/outputs»',
  ]);
  expect(check({ ...entries, 'README.md': 'Our agent works in /mnt/user-data.' }).found).toEqual(
    [],
  );
});

test.each([
  ['AGENTS.md', 'Read `/Users/you/notes.txt` and `/home/runner/work/log.txt`.'],
  ['AGENTS.md', 'Open https://example.com/home/kim/notes.'],
  ['CLAUDE.local.md', 'Read `/Users/kim/notes.txt`.'],
  ['~/.codex/AGENTS.md', 'Read `/Users/kim/notes.txt`.'],
])('%s may say %j', (path, text) => {
  expect(check({ [path]: text }).found).toEqual([]);
});

test.each(['~/.claude/skills/tides', '$HOME/.codex/skills/tides', '${CODEX_HOME}/skills/tides'])(
  "a skill's own file below %s gets the path from its folder",
  (folder) => {
    const body = (path: string) => `${GOOD}Run \`python ${path}\` and \`~/.claude/skills/b/c.py\`.`;
    const result = check({
      [TIDES]: body(`${folder}/scripts/chart.py`),
      '.agents/skills/tides/scripts/chart.py': '',
    });
    expect(result.fix('reference/machine')).toMatchObject({
      text: body('scripts/chart.py'),
      left: [],
    });
  },
);
