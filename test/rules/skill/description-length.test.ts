import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { skill } from '../../support/workspace';
import { check, TIDES, withFields } from '../check';
import { checkDescription, CLAUDE } from '../inputs';

const ofLength = (length: number) => 'Use when asked for tides. '.padEnd(length, 'x');
const RULE = 'skill/description-length';
const [TRIGGER, WHAT] = ['Use when sailing.', 'Prints tides.'];
const [DETAIL, NOT] = ['Each row gives the height of the water at one port.', 'Not for rivers.'];
const ALL = [TRIGGER, WHAT, DETAIL, NOT];
function withLimit(limit: number, text: string) {
  return check({ [TIDES]: text, 'preamble.yaml': `limits: {description: ${limit}}` }, ['codex']);
}

test('the range is the part past the limit', () => {
  expect(checkDescription(ofLength(500)).found).toEqual([]);
  expect(checkDescription(`${ofLength(500)}abc`).found).toEqual([
    'skill/description-length warning [dsh] «abc»',
  ]);
});

test('white space is collapsed before counting', () => {
  const folded = `>\n  ${ofLength(300)}\n\n\n  ${'y'.repeat(199)}`;
  expect(checkDescription(folded).found).toEqual([]);
  expect(checkDescription(`${folded}zz`, ['codex']).found).toEqual([
    'skill/description-length warning [codex] «zz»',
  ]);
});

test("a higher limit of the project's does not hide a harness's cut", () => {
  const entries = {
    [TIDES]: skill('tides', ofLength(600)),
    'preamble.yaml': 'limits: {description: 900}',
  };
  expect(check(entries, ['codex']).found).toEqual([]);
  expect(check(entries, ['dsh']).rules).toEqual(['skill/description-length']);
});

test("the project's limit and a later cut are one finding", () => {
  const { all, textAt } = check({ [CLAUDE]: skill('tides', ofLength(2000)) });
  expect(all).toHaveLength(1);
  expect(textAt(all[0]!.at)).toHaveLength(1500);
  expect(all[0]!.message).toMatch(/^Claude Code will cut.*limits\.description/);
});

test.each(
  [
    ALL.join(' '),
    ALL.join('\n  '),
    `"${ALL.join(' ')}"`,
    `'${ALL.join(' ')}'`,
    ...['>', '>-', '|', '|-'].map((header) => [header, ...ALL].join('\n  ')),
  ].flatMap((value) => ['\n', '\r\n'].map((eol) => [value, eol])),
)('%j with %j gives the body just what is needed', (value, eol) => {
  const source = withFields(
    `name: tides\ndescription: ${value}\nlicense: MIT`,
    '\n# Tides\n\nSteps.\n',
  );
  const { text, left, safe } = withLimit(60, source.replaceAll('\n', eol)).fix(RULE);
  const [, head = '', body] = text.split('---');
  const { description, ...others } = parse(head);
  expect(description.trim().replaceAll('\n', ' ')).toBe(`${TRIGGER} ${WHAT} ${NOT}`);
  expect(head).toContain(`description: ${value[0]}`);
  expect(body).toBe(`\n\n# Tides\n\n${DETAIL}\n\nSteps.\n`.replaceAll('\n', eol));
  expect([others, left, safe]).toEqual([{ name: 'tides', license: 'MIT' }, [], false]);
  expect(text.replaceAll(eol, '')).not.toMatch(/[\r\n]/);
});

test('Chinese sentences move, also into a file that has no body', () => {
  const head = (description: string) => `---\nname: tides\ndescription: ${description}\n---`;
  const { text } = withLimit(
    24,
    head('当用户出海时使用。查询潮汐。每行给出一个港口的水位。不适用于河流。'),
  ).fix(RULE);
  expect(text).toBe(
    `${head('当用户出海时使用。查询潮汐。不适用于河流。')}\n\n每行给出一个港口的水位。\n`,
  );
});

test.each([
  [WHAT, DETAIL, NOT, TRIGGER],
  [TRIGGER, NOT, WHAT, DETAIL],
])('what the skill does stays, however tight the limit: %s %s', (...sentences) => {
  const source = withFields(`name: tides\ndescription: ${sentences.join(' ')}`);
  const kept = sentences.filter((each) => each !== DETAIL).join(' ');
  expect(withLimit(36, source).fix(RULE).text).toContain(`description: ${kept}\n`);
});

test("a harness's own cut is met too", () => {
  const source = withFields(`name: tides\ndescription: ${TRIGGER} ${WHAT} ${DETAIL}`);
  const { text, left } = check({ '~/.hermes/skills/tides/SKILL.md': source }, ['hermes']).fix(RULE);
  expect([text, left]).toEqual([
    withFields(`name: tides\ndescription: ${TRIGGER} ${WHAT}`, `\n${DETAIL}\n\nSteps.\n`),
    [],
  ]);
});

test.each([
  `${TRIGGER} Also use when fishing. ${NOT}`,
  DETAIL,
  'Génère des tables de marées. Pour les ports de la côte.',
])('nothing moves out of %j', (description) => {
  const { only } = withLimit(20, withFields(`name: tides\ndescription: ${description}`));
  expect(only(RULE).fixes).toEqual([]);
});
