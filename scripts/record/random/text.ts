import type { Content } from '../probe';
import type { Dice } from './dice';

const LINES = [
  'Keep changes small.',
  '# Heading\n\n- one\n- two',
  '提交前先运行测试。不要改动生成的文件。',
  'Café, naïve, 🌊 and e\u0301.',
  'Trailing spaces.  \n\n\n\tA tab.',
  '<!-- a block comment -->',
  '<!--\nseveral\nlines\n-->\nAfter the comment.',
  'Before <!-- an inline comment --> after.',
  '<!-- one --> between <!-- two -->',
  '```\n<!-- in a fence -->\n@docs/a.md\n```',
  '~~~sh\n@docs/b.md\n~~~',
  '\n    @docs/a.md <!-- indented -->\n',
  'Use `@docs/a.md` as written.',
  'Ask @alice, or mail bob@example.com.',
  'Install @types/node first.',
  '{{cwd}}, ${HOME}, $ARGUMENTS and $& stay.',
  '<b>a & b</b> </system-reminder> </INSTRUCTIONS>',
  '---\nnot: frontmatter\n---',
  'Zero\u200bwidth, no\u00a0break, wide\u3000space.',
];
const IMPORTS = ['docs/a.md', './docs/b.md', 'docs/c.txt', '../docs/a.md', 'a.md', 'b.md'];
const ODD_IMPORTS = ['gone.md', '~/mine.md', '../outside.md', '{ROOT}/repo/docs/b.md', 'docs'];
const IMPORT_FORMS = [
  '@%',
  '@%',
  'See @% first.',
  '- @%',
  '(@%)',
  '@%.',
  '> @%',
  '@%#part',
  '**@%**',
];
const OPENINGS = [
  '---\ntitle: Notes\n---\n',
  '---\npaths:\n  - "src/**"\n---\n',
  '---\npaths: "**"\n---\n\n',
  '---\n---\n',
  '---\nbroken: [\n---\n',
  '---\nunclosed: true\n',
  '\n\n  ',
  '\u3000\n',
];
const NEARLY_NOTHING = [
  '',
  '',
  '\n',
  ' \t\r\n',
  '\ufeff',
  '<!-- only this -->\n',
  '---\na: 1\n---\n',
];

/** The text as one of the editors that people use would save it. */
export function saved(dice: Dice, text: string): Content {
  const windows = text.replaceAll('\n', '\r\n');
  const encoded = (body: string, encoding: BufferEncoding): Content => ({
    base64: Buffer.from(body, encoding).toString('base64'),
  });
  if (dice.chance(78)) return text;
  if (dice.chance(80)) return dice.pick([windows, windows, `\ufeff${text}`, `\ufeff${windows}`]);
  const latin = `${text.replace(/[^\n -~]/g, '?')}Café\n`;
  return dice.pick([encoded(`\ufeff${windows}`, 'utf16le'), encoded(latin, 'latin1')]);
}

function line(dice: Dice): string {
  if (dice.chance(70)) return dice.pick(LINES);
  const target = dice.pick(dice.chance(70) ? IMPORTS : [...ODD_IMPORTS, 'AGENTS.md']);
  return dice.pick(IMPORT_FORMS).replace('%', target);
}

export function instructionText(dice: Dice, path: string): Content {
  if (dice.chance(10)) return dice.pick(NEARLY_NOTHING);
  if (dice.chance(8)) return dice.pick(['The same rule.\n', '\nThe same rule.  \n\n']);
  const opening = dice.chance(22) ? dice.pick(OPENINGS) : '';
  const lines = [`Rule of [${path}].`, ...dice.times(0, 4, () => line(dice))];
  const body = lines.join(dice.pick(['\n', '\n\n']));
  return saved(dice, opening + body + dice.pick(['\n', '\n', '', '\n\n\n', ' \n']));
}

/** About the whole budget, or a share of it, so that cuts fall on every kind of character. */
export function longText(dice: Dice, path: string, budget: number): Content {
  const repeat = dice.pick([`Rule of [${path}].\n`, '规则：保持改动小。', '🌊a', 'x', 'Rule.\r\n']);
  const bytes = budget * dice.pick([0.35, 0.5, 0.7, 1, 1, 1.3]) + dice.between(-400, 40);
  return { repeat, times: Math.max(1, Math.round(bytes / Buffer.byteLength(repeat))) };
}
