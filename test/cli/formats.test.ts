import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { sourceLineOf } from '../../server/src/cli/formats/source-line';
import { widthOf } from '../../server/src/cli/terminal';
import { contentOfBytes, SourceFile } from '../../server/src/files/source-file';
import { skill } from '../support/workspace';
import { LATE, sandbox, shown, SKILL } from '../support/sandbox';

const SARIF_SCHEMA = 'node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json';

describe('pretty', () => {
  test('marks the range in its source line', () => {
    const lines = sandbox({ [SKILL]: skill('Tide_Chart').replaceAll('\n', '\r\n') })
      .run(['check'])
      .stdout.split('\n');
    expect(lines).toEqual([
      `${shown(SKILL)}:2:7 error skill/name-format`,
      expect.stringMatching(/^ {2}dsh will skip this skill: /),
      '  2 │ name: Tide_Chart',
      '    │       ^^^^^^^^^^',
      expect.stringMatching(/^ {2}--fix .*tide-chart/),
      '',
      'Checked 1 file: 1 error. 1 can be fixed with --fix.',
      '',
    ]);
  });

  test('gives wide characters two cells and combining ones none', () => {
    const { stdout } = sandbox({ 'AGENTS.md': '潮汐🌊e\u0301\t<<port>>' }).run(['check']);
    expect(stdout).toContain(`  1 │ 潮汐🌊e\u0301 <<port>>\n    │ ${' '.repeat(8)}^^^^^^^^\n`);
  });

  test('points to related places', () => {
    const { stdout } = sandbox({
      [SKILL]: skill('tide-chart'),
      [`~/${SKILL}`]: skill('tide-chart'),
    }).run(['check']);
    expect(stdout).toContain(`\n  → ${shown(SKILL)}:2:7\n`);
  });

  test('says when all is well, and when there was nothing to check', () => {
    expect(sandbox({ 'AGENTS.md': 'Hi.' }).run(['check']).stdout).toBe(
      'Checked 1 file: no findings.\n',
    );
    expect(sandbox({}).run(['check']).stdout).toContain('were found');
  });

  test('has colour only when it is wanted', () => {
    const { run } = sandbox({ [SKILL]: skill('Tide_Chart') });
    const hasColour = (env: Record<string, string>) =>
      run(['check'], { env }).stdout.includes('\x1b[');
    expect([
      hasColour({}),
      hasColour({ FORCE_COLOR: '1' }),
      hasColour({ FORCE_COLOR: '1', NO_COLOR: '1' }),
    ]).toEqual([false, true, false]);
  });
});

test.each([
  ['tide é', 6],
  ['e\u0301\u200b', 1],
  ['潮汐，しお', 10],
  ['a潮🌊𠀋—', 8],
])('%j takes %i cells', (text, cells) => expect(widthOf(text)).toBe(cells));

describe('a source line', () => {
  function shownOf(text: string, marked: string) {
    const file = new SourceFile('/a.md', contentOfBytes(Buffer.from(text)));
    const start = text.indexOf(marked);
    const line = sourceLineOf(file, { start, end: start + marked.length }, 20);
    expect(widthOf(line.before + line.marked + line.after)).toBeLessThanOrEqual(20);
    return `${line.before}[${line.marked}]${line.after}`;
  }
  const long = (character: string) => character.repeat(500_000);

  test.each([
    ['whole if it fits', 'one\ntwo three\nfour', 'three', 'two [three]'],
    ['clipped on both sides', `${long('a')}HERE${long('b')}`, 'HERE', '…aaaa[HERE]bbbbbbbbbb…'],
    ['clipped before a mark at its end', `${long('a')}HERE`, 'HERE', '…aaaaaaaaaaaaaaa[HERE]'],
    ['clipped inside a long mark', `a ${long('X')}`, long('X'), 'a [XXXXXXXXXXXXXXXXX…]'],
    ['clipped between characters', `${long('🌊')}H${long('潮')}`, 'H', '…🌊🌊[H]潮潮潮潮潮潮…'],
    ['the first of a range', 'one two\nthree', 'two\nthree', 'one [two]'],
  ])('is %s', (_, text, marked, expected) => expect(shownOf(text, marked)).toBe(expected));
});

test.each(['pretty', 'json', 'sarif', 'github', 'compact'])(
  '%s lets no control character through',
  (format) => {
    const name = '"A\\e[2J\\x9b\\u202e\\a\\r\\n::error::B" # \x1b]0;title\x07 \u202e';
    const { stdout } = sandbox({ [SKILL]: skill(name) }).run(['check', '--format', format]);
    expect(stdout).toContain('file/hidden-text');
    expect(stdout.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(stdout).not.toMatch(/^\s*::error::B/m);
  },
);

test.each(['pretty', 'json', 'sarif', 'github', 'compact'])(
  '%s holds no workflow command from a path or a text',
  (format) => {
    const { stdout } = sandbox({
      '::stop-commands::x/AGENTS.md': '::add-mask::<<a>> ##[error]',
      '##[group]/AGENTS.md': '  ::error::<<b>>',
    }).run(['check', '--format', format]);
    expect(stdout.match(/template\/unfilled/g)!.length).toBeGreaterThanOrEqual(2);
    expect(stdout).not.toMatch(/##\[|^\s*::(?!warning file=)/m);
  },
);

test('compact is one line a finding, with quotes for code spans', () => {
  const { run, json } = sandbox({ [SKILL]: skill('Tide_Chart') });
  const [{ message }] = json(['check']).findings;
  expect(message).toContain('`');
  expect(run(['check', '--format', 'compact']).stdout).toBe(
    `${shown(SKILL)}:2:7: error: ${message.replace(/`(.*?)`/g, '“$1”')} [skill/name-format]\n`,
  );
});

test("github's text names its place, for the annotations that only the log shows", () => {
  const { stdout } = sandbox({ [SKILL]: skill('Tide_Chart') }).run(['check', '--format', 'github']);
  expect(stdout).toContain(`::${SKILL}:2: `);
});

test('github escapes its properties, and places them from the top of the repository', () => {
  const { run } = sandbox({ 'web/a,50%/AGENTS.md': 'Greet <<name>>.' });
  expect(run(['check', '--format', 'github'], { cwd: 'web' }).stdout).toMatch(
    /^::warning file=web\/a%2C50%25\/AGENTS\.md,line=1,endLine=1,col=7,endColumn=15,title=template\/unfilled::\S[^\n]*\n$/,
  );
});

describe('sarif', () => {
  // The schema's patterns are not valid in Unicode mode.
  const ajv = addFormats(new Ajv({ strict: false, unicodeRegExp: false }));
  const validate = ajv.compile(JSON.parse(fs.readFileSync(SARIF_SCHEMA, 'utf8')));
  function logOf(entries: Record<string, string>) {
    const log = JSON.parse(sandbox(entries).run(['check', '--format', 'sarif']).stdout);
    const { runs } = log;
    validate(log);
    expect(validate.errors).toBeNull();
    expect(validate({ ...log, version: '2.0' })).toBe(false);
    return runs[0];
  }

  test('is valid with no findings', () => expect(logOf({}).results).toEqual([]));

  test('doubles the braces of a message', () => {
    const { results } = logOf({ 'a.system.md': '---\ninclude: ["a{0}.md"]\n---\nHi.' });
    expect(results[0].message.text).toContain('a{{0}}');
  });

  test('is valid with odd paths and related places, and leaves out the home', () => {
    const { results, tool } = logOf({
      '.dsh/skills/潮 [1]#/SKILL.md': skill('tides', LATE),
      '.agents/skills/tides/SKILL.md': skill('tides'),
      '~/.dsh/skills/[tides]/SKILL.md': skill('tides'),
    });
    const byRule = (id: string) => results.find(({ ruleId }: { ruleId: string }) => ruleId === id);
    const uri = '.dsh/skills/%E6%BD%AE%20%5B1%5D%23/SKILL.md';
    expect(byRule('skill/trigger-first')).toMatchObject({
      level: 'warning',
      locations: [
        {
          physicalLocation: {
            artifactLocation: { uri },
            region: { startLine: 3, startColumn: 28 },
          },
        },
      ],
    });
    expect(byRule('skill/name-folder').level).toBe('note');
    expect(byRule('skill/shadowed')).toMatchObject({
      locations: [
        { physicalLocation: { artifactLocation: { uri: '.agents/skills/tides/SKILL.md' } } },
      ],
      relatedLocations: [{ physicalLocation: { artifactLocation: { uri } } }],
    });
    expect(JSON.stringify(results)).not.toMatch(/file:|~|%5Btides/);
    for (const { ruleId, ruleIndex } of results)
      expect(tool.driver.rules[ruleIndex].id).toBe(ruleId);
  });
});
