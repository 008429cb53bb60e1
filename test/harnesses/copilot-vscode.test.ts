// What the recorded cases cannot hold: findings, fixes, and the older release.
import { describe, expect, test } from 'vitest';
import { assembled } from '../support/assembled';
import { start } from '../support/harness';
import { at, skill } from '../support/workspace';

const ID = 'copilot-vscode';
const SKILL = '.github/skills/tides/SKILL.md';
const RULE = '.github/instructions/a.instructions.md';
const AGENT = '.github/agents/review.agent.md';
const settings = (values) => ({ '.vscode/settings.json': JSON.stringify(values) });
const current = (files, setup?) => start(ID, files, setup);
const older = (files) => start(ID, { ...files, 'preamble.yaml': `releases:\n  ${ID}: '1.114'\n` });

test.each([
  [undefined, '1.139'],
  ['1.139', '1.139'],
  ['1.139.0', '1.139'],
  ['1.139.1', '1.139'],
  ['1.114', '1.114.0'],
  ['1.114.0', '1.114.0'],
])('the release %s is judged as %s', (release, expected) => {
  const files = { [SKILL]: '---\nname: tides\n---\n' };
  const { statuses } = assembled(ID, files, { options: { release } });
  expect(statuses('skill')).toEqual([expected === '1.139' ? 'tides dropped' : 'tides loaded']);
});

describe('since 1.114', () => {
  test('a skill without a description is left out, and no longer listed bare', () => {
    const files = { [SKILL]: '---\nname: tides\n---\nSteps.\n' };
    expect(current(files).marks(SKILL)).toEqual([['skill/description-missing', 'error', '---']]);
    expect(older(files).marks(SKILL)).toEqual([['skill/description-missing', 'warning', '---']]);
    expect(older(files).text('skills')).toContain('<name>tides</name>\n<file>');
  });

  test('`.agents` wins a name, where `.github` did', () => {
    const files = { [SKILL]: skill('tides'), '.agents/skills/tides/SKILL.md': skill('tides') };
    expect(current(files).statuses[SKILL]).toBe('overridden');
    expect(older(files).statuses[SKILL]).toBe('loaded');
  });

  test("the home's copilot-instructions.md is sent", () => {
    const path = '~/.copilot/copilot-instructions.md';
    expect(current({ [path]: 'Mine.' }).why(path).status).toBe('loaded');
    expect(older({ [path]: 'Mine.' }).why(path).status).toBe('unseen');
  });

  test('`Q&A` in a description is escaped', () => {
    const files = { [SKILL]: skill('tides', 'Use for Q&A.') };
    expect(current(files).text('skills')).toContain('>Use for Q&amp;A.<');
    expect(older(files).text('skills')).toContain('>Use for Q&A.<');
  });

  test('`<file>` precedes `<description>` in the list of rules', () => {
    const files = { [RULE]: '---\ndescription: Ours.\n---\nA.' };
    const [file, description] = [`<file>${at(RULE)}</file>`, '<description>Ours.</description>'];
    expect(current(files).text('context')).toContain(`${file}\n${description}`);
    expect(older(files).text('context')).toContain(`${description}\n${file}`);
  });

  test('`chat.customAgentInSubagent.enabled` is gone', () => {
    const files = { [AGENT]: 'A.', ...settings({ 'chat.customAgentInSubagent.enabled': false }) };
    expect(current(files).part(AGENT).status).toBe('loaded');
    expect(older(files).part(AGENT).status).toBe('disabled');
  });

  test('with the skill tool, the list has 15,000 characters, then 5,000 of names', () => {
    const names = Array.from({ length: 80 }, (_, index) => `s${index + 10}`.padEnd(98, 'x'));
    const skills = names.map((name) => [
      `.github/skills/${name}/SKILL.md`,
      skill(name, 'x'.repeat(1000)),
    ]);
    const files = Object.fromEntries(skills);
    const on = { ...files, ...settings({ 'github.copilot.chat.skillTool.enabled': true }) };
    const { statuses, causes } = current(on);
    const count = (status) => Object.values(statuses).filter((each) => each === status).length;
    expect(['loaded', 'truncated', 'omitted'].map(count)).toEqual([11, 50, 19]);
    expect(causes.map(({ code }) => code)).toEqual(['catalog-budget']);
    for (const run of [current(files), older(on)])
      expect(new Set(Object.values(run.statuses))).toEqual(new Set(['loaded']));
  });

  test('a copy of AGENTS.md is sent once', () => {
    const files = { 'AGENTS.md': 'Same.\n', 'CLAUDE.md': '\nSame.' };
    expect(current(files).statuses).toEqual({ 'AGENTS.md': 'loaded', 'CLAUDE.md': 'duplicate' });
    expect(older(files).statuses).toEqual({ 'AGENTS.md': 'loaded', 'CLAUDE.md': 'loaded' });
  });
});

describe('a finding names the cause', () => {
  const front = (lines) => `---\nname: tides\n${lines}\n---\nSteps.\n`;

  test.each([
    ['\ufeff' + skill('tides'), 'frontmatter', 'error', '---'],
    [
      front('argument-hint: [port] [day]\ndescription: Use for tides.'),
      'yaml',
      'error',
      '[port] [day]',
    ],
    [front('description: [beta] Use for tides.'), 'yaml', 'error', '[beta] Use for tides.'],
    [front('description: <tides>'), 'field', 'error', '<tides>'],
    [front('description: "Tides" and currents.'), 'yaml', 'warning', '"Tides" and currents.'],
    [front('description: Tide times.\n  Use when: asked.'), 'yaml', 'warning', ':'],
  ])('of a loss in the skill %j', (text, ...fault) => {
    expect(current({ [SKILL]: text }).faults).toEqual([fault]);
  });

  test.each([
    front('description: Use when: asked.'),
    front('description: Use for tides.\nargument-hint: [port] [day]'),
    front(
      'metadata:\n  tags:\n    - a: b\n    - [c,\n      d]\n  note: |\n    x\ndescription: Use for tides.',
    ),
  ])('and there is none where nothing is lost: %j', (text) => {
    const { faults, skills } = current({ [SKILL]: text });
    expect([faults, skills]).toEqual([[], ['tides']]);
  });

  test('of a rule that a BOM keeps from being attached', () => {
    const { statuses, findings } = current({ [RULE]: '\ufeff---\napplyTo: "**"\n---\nA.' });
    expect(statuses[RULE]).toBe('on-demand');
    expect(findings(RULE)).toMatchObject([{ rule: 'scope/key', fixes: [{ removeBom: true }] }]);
  });

  test('of a rule that lies too deep', () => {
    const path = '.github/instructions/a/b/c/d/e/f/x.instructions.md';
    expect(current({ [path]: 'A.' }).marks(path)).toEqual([
      ['instructions/unseen', 'warning', 'A.'],
    ]);
  });
});

test('a glob with as many wildcards as are allowed is tried', () => {
  const files = { [RULE]: '---\napplyTo: "*/*/*/*-*.*"\n---\nA.', 'a/b/c/d-e.ts': '' };
  expect(current(files).marks(RULE)).toEqual([]);
});

test('a location that is a glob is said not to be modelled', () => {
  const { assembly } = current(
    settings({ 'chat.instructionsFilesLocations': { 'docs/**': true } }),
  );
  expect(assembly.assumptions).toContain('`docs/**` is set, and is not modelled.');
});

test('a linked skill is listed after the others of its folder', () => {
  const files = {
    '.github/skills/berths': { symlink: '../../docs/berths' },
    'docs/berths/SKILL.md': skill('berths'),
    [SKILL]: skill('tides'),
  };
  expect(current(files).skills).toEqual(['tides', 'berths']);
});

test.each([
  [2000, []],
  [2004, [['body/cut', 'warning', 'xxxx']]],
])('a line of %i characters in a skill gives %j', (length, marks) => {
  const text = `${skill('tides')}${'x'.repeat(length)}\n`;
  expect(current({ [SKILL]: text }).marks(SKILL)).toEqual(marks);
});
