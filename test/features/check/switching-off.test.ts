import { describe, expect, test } from 'vitest';
import { at, memoryWorkspace, skill } from '../../support/workspace';

const SKILL = '.dsh/skills/tides/SKILL.md';
const LATE = 'Prints tides. Use when sailing.';

function findingsIn(path: string, text: string, config = '') {
  const { findings } = memoryWorkspace({ [path]: text, 'preamble.yaml': config });
  return findings(path).map(({ rule, severity }) => `${severity} ${rule}`);
}

describe('the config', () => {
  test.each([
    ['', ['warning skill/trigger-first']],
    ['rules: {skill/trigger-first: off}', []],
    ['rules: {skill/trigger-first: error}', ['error skill/trigger-first']],
    [
      'overrides: [{files: .dsh/skills/tides, rules: {skill/trigger-first: info}}]',
      ['info skill/trigger-first'],
    ],
    [
      'overrides: [{files: .dsh/skills/moon, rules: {skill/trigger-first: off}}]',
      ['warning skill/trigger-first'],
    ],
    ['ignore: .dsh', []],
    ['limits: {description: 31}\nrules: {skill/trigger-first: off}', []],
    [
      'limits: {description: 30}\nrules: {skill/trigger-first: off}',
      ['warning skill/description-length'],
    ],
  ])('%j', (config, expected) => {
    expect(findingsIn(SKILL, skill('tides', LATE), config)).toEqual(expected);
  });
});

describe('a comment in Markdown', () => {
  const linesReported = (text: string) => {
    const { findings, files } = memoryWorkspace({ 'AGENTS.md': text });
    const file = files.tryRead(at('AGENTS.md'))!;
    return findings('AGENTS.md').map(({ at }) => file.positionAt(at.start).line + 1);
  };
  const below = (comment: string) => `${comment}\nSail to <<port>>.\nCarry <<cargo>>.\n`;

  test.each([
    ['<!-- a note -->', [2, 3]],
    ['<!-- preamble-disable template/unfilled -->', []],
    ['<!--preamble-disable-->', []],
    ['<!-- preamble-disable skill/yaml, template/unfilled -- filled by a script -->', []],
    ['<!-- preamble-disable skill/yaml --> <!-- preamble-disable template/unfilled -->', []],
    ['<!--\npreamble-disable template/unfilled\n-->', []],
    ['<!-- preamble-disable-next-line template/unfilled -->', [3]],
    ['<!-- preamble-disable skill/yaml -- not template/unfilled -->', [2, 3]],
    ['<!-- preamble-disabled -->', [2, 3]],
    ['# preamble-disable', [2, 3]],
    ['Write `<!-- preamble-disable -->` to switch off.', [2, 3]],
    ['```\n<!-- preamble-disable -->\n```', [4, 5]],
  ])('%j', (comment, lines) => {
    expect(linesReported(below(comment))).toEqual(lines);
    expect(linesReported(below(comment).replaceAll('\n', '\r\n'))).toEqual(lines);
  });
});

describe('a comment in frontmatter', () => {
  const COMMENT = '# preamble-disable-next-line skill/trigger-first\n';
  const DESCRIPTION = 'description: >\n  Prints tides.\n  Use when sailing.\n';

  test('covers every line of the field below it', () => {
    expect(findingsIn(SKILL, `---\nname: tides\n${COMMENT}${DESCRIPTION}---\n`)).toEqual([]);
  });

  test('covers no other field', () => {
    expect(findingsIn(SKILL, `---\n${COMMENT}name: tides\n${DESCRIPTION}---\n`)).toEqual([
      'warning skill/trigger-first',
    ]);
  });
});

test('a disable comment counts in any letter case', () => {
  const text = `${skill('tides', LATE)}<!-- Preamble-Disable Skill/Trigger-First -->\n`;
  expect(findingsIn(SKILL, skill('tides', LATE))).toEqual(['warning skill/trigger-first']);
  expect(findingsIn(SKILL, text)).toEqual([]);
});
