import { describe, expect, test } from 'vitest';
import { skill } from '../../support/workspace';
import { check, TIDES } from '../check';
import { GOOD } from '../inputs';

const linking = (body: string) =>
  check({
    [TIDES]: `${GOOD}\n${body}\n`,
    '.agents/skills/tides/references/ports.md': '',
    '.agents/skills/tides/潮 汐.md': '',
    'docs/sea.md': '',
  });

test.each([
  '[a](references/ports.md#dover) [b](./references/) [c](<潮 汐.md>) [d](%E6%BD%AE%20%E6%B1%90.md)',
  '[a](https://example.com/x.md) [b](#top) [c](/etc/x.md) [d](mailto:a@example.com) [e](example.com)',
  '`[a](gone.md)`\n\n```\n[b](gone.md)\n```\n\n<!-- [c](gone.md) -->',
  '[a](url) [w](wiki/runbook) [b]({name}.md) [c](path/to/file.md) [d]($DIR/x.md) [e](docs/sea.md)',
])('%j is fine', (body) => expect(linking(body).found).toEqual([]));

test.each(['references/port.md', 'reference/ports.md', 'References/Ports.md'])(
  '%s gets the nearest file',
  (target) => {
    const result = linking(`See [the ports](${target}#dover "Ports").`);
    expect(result.found).toEqual([`skill/broken-link warning [dsh,codex] «${target}»`]);
    expect(result.fix('skill/broken-link').text).toContain('(references/ports.md#dover "Ports")');
  },
);

test.each([
  '[a](gone.md) <!-- [b](old.md) -->',
  '<!-- [b](old.md)\n\n[c](old.md) --> and [a](gone.md)',
  'Empty: <!--> [a](gone.md)',
])('only the link outside the comment counts in %j', (body) => {
  expect(linking(body).found).toEqual(['skill/broken-link warning [dsh,codex] «gone.md»']);
});

test("a template's links are placeholders", () => {
  expect(check({ 'template/SKILL.md': `${skill('template')}[a](gone.md)` }).found).toEqual([]);
});

test('a link definition counts', () => {
  expect(linking('[ports]: gone.md').rules).toEqual(['skill/broken-link']);
});

describe("a skill's whole folder", () => {
  const FOLDER = 'kit/skills/tides';
  const inKit = (body: string, more = {}) =>
    check(
      {
        'kit/.claude-plugin/plugin.json': '{"name": "kit"}',
        'kit/bin/ebb.sh': '',
        'kit/skills/berths/SKILL.md': skill('berths', 'Use when mooring.'),
        'kit/skills/berths/data/depths.md': '',
        [`${FOLDER}/SKILL.md`]: `${skill('tides')}\n${body}\n`,
        [`${FOLDER}/scripts/chart.py`]: '',
        ...more,
      },
      ['claude-code'],
    );

  test.each([
    ['If it is foggy, read `references/fog.md`.', 'references/fog.md'],
    ['Run `python scripts/plot.py --all`.', 'scripts/plot.py'],
    ['```bash\nuv run ./scripts/plot.py\n```', './scripts/plot.py'],
    ['详见references/雾.md。', 'references/雾.md'],
    ['Run ${CLAUDE_SKILL_DIR}/plot.py.', '${CLAUDE_SKILL_DIR}/plot.py'],
    ['Run `"${CLAUDE_PLUGIN_ROOT}"/bin/flood.sh`.', '${CLAUDE_PLUGIN_ROOT}"/bin/flood.sh'],
    ['Read `{baseDir}/fog.md`.', '{baseDir}/fog.md'],
    ['Read `data/depths.md`.', 'data/depths.md'],
  ])('lacks what %j names', (body, path) => {
    expect(inKit(body).found).toContain(`skill/broken-link warning [claude-code] «${path}»`);
  });

  test.each([
    'Run `python scripts/chart.py` and `${CLAUDE_PLUGIN_ROOT}/bin/ebb.sh`.',
    'Open `src/index.ts` in the project.',
    'Save the notes to `references/notes.md`.',
    'Add helpers, such as `scripts/plot.py`.',
    'Run `${CLAUDE_SKILL_DIR}/scripts/<name>.py` or `scripts/*.py`.',
    '```json\n{"command": "${CLAUDE_PLUGIN_ROOT}/bin/flood.sh"}\n```',
  ])('need not have more for %j', (body) => {
    expect(inKit(body).rules).not.toContain('skill/broken-link');
  });

  test.each([
    ['Read `data/depths.md`.', 'Read `../berths/data/depths.md`.'],
    ['Run `${CLAUDE_SKILL_DIR}/chart.py`.', 'Run `${CLAUDE_SKILL_DIR}/scripts/chart.py`.'],
  ])('%j is mended', (body, mended) => {
    expect(inKit(body).fix('skill/broken-link')).toMatchObject({
      text: expect.stringContaining(mended),
      left: [],
    });
  });

  test('is checked as far as the skill leads, and no further', () => {
    const dead = 'See [it](gone.md).';
    const result = inKit('See GUIDE.md, `notes/`, `templates/a.md` and [more](../shared/c.md).', {
      [`${FOLDER}/GUIDE.md`]: '\ufeff[On](deep/a.md)\r\n',
      [`${FOLDER}/deep/a.md`]: `[Back](../GUIDE.md) [Script](scripts/chart.py) ${dead}`,
      [`${FOLDER}/notes/b.txt`]: dead,
      [`${FOLDER}/templates/a.md`]: dead,
      [`${FOLDER}/unnamed.md`]: dead,
      'kit/skills/shared/c.md': dead,
    });
    expect(result.all.map(({ at }) => result.project.display(at.path))).toEqual([
      'kit/skills/shared/c.md',
      `${FOLDER}/deep/a.md`,
      `${FOLDER}/notes/b.txt`,
    ]);
  });
});
