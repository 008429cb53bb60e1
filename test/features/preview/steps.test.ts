import { expect, test } from 'vitest';
import { withPick } from '../../../client/src/panel/picks';
import { setupFor, spotOf } from '../../../server/src/features/preview';
import { panelOn, sentText } from './support';
import { at, skill } from '../../support/workspace';

const SKILL = '.claude/skills/tides/SKILL.md';
const AGENT = '.claude/agents/review.md';
const RULE = '.claude/rules/api.md';
const FILES = {
  'CLAUDE.md': 'Root.\n',
  'web/CLAUDE.md': 'Web.\n',
  'src/a.ts': '',
  [SKILL]: `${skill('tides')}Go to $0.\n`,
  [AGENT]: '---\nname: review\ndescription: Use for reviews.\ntools: Read\n---\nYou review.\n',
  [RULE]: '---\npaths: "src/*.ts"\n---\nValidate.\n',
};

function stepOf({ header, parts }: Pick<ReturnType<typeof panelOn>, 'header' | 'parts'>) {
  const { choices, selected } = header.pickers.find(({ id }) => id === 'step')!;
  const added = parts.filter(({ key, isSent }) => isSent && key.startsWith('later:'));
  return { label: choices[selected]!.label, text: added.map(sentText).join('\n'), choices };
}

test('an instruction file is shown at the first request, with every step on offer', () => {
  const { label, text, choices } = stepOf(panelOn('CLAUDE.md', FILES));
  expect([label, text]).toEqual(['(first request)', '']);
  expect(choices.slice(1).map((choice) => choice.label)).toEqual([
    'reads src/*.ts',
    'reads web/*',
    'invokes tides',
    'starts review',
  ]);
});

test('a rule is shown once a file of its own is read', () => {
  const { label, text } = stepOf(panelOn(RULE, FILES));
  expect(label).toBe('reads src/*.ts');
  expect(text).toContain('Validate.');
});

test('a skill is shown as invoked, with the arguments that the user tries', () => {
  const panel = panelOn(SKILL, FILES, { variables: { ARGUMENTS: 'Dover now' } });
  expect(stepOf(panel).text).toContain('Go to Dover.');
  expect(spotOf(panel.preview(), at(SKILL), { line: 4, character: 1 })?.key).toMatch(/^later:/);
});

test('the step follows a subagent whose name is being typed', () => {
  const panel = panelOn(AGENT, FILES);
  expect(panel.header.label).toBe('Claude Code · review');
  expect(panel.part('tides').status).toBe('disabled');
  panel.type(AGENT, FILES[AGENT].replace('review\n', 'audit\n'));
  expect(panel.next().header).toMatchObject({ label: 'Claude Code · audit', notices: [] });
});

test('a picked step stays with its file', () => {
  const { workspace, setup } = panelOn('CLAUDE.md', FILES);
  const picks = withPick({}, setup, { step: at('src/a.ts') });
  const open = (path: string, current = setup) =>
    setupFor(workspace, { path: at(path), current, picks, isAsked: false })!;
  expect(open(SKILL, open('CLAUDE.md')).step).toBe(at(SKILL));
  expect(open('CLAUDE.md', open(SKILL)).step).toBe(at('src/a.ts'));
});

test('every step is on offer, however many there are', () => {
  const names = Array.from({ length: 60 }, (_, index) => `tides-${index}`);
  const skills = names.map((name) => [`.claude/skills/${name}/SKILL.md`, skill(name)]);
  const { choices } = stepOf(
    panelOn('CLAUDE.md', { 'CLAUDE.md': 'Root.\n', ...Object.fromEntries(skills) }),
  );
  expect(choices.filter(({ label }) => label.startsWith('invokes'))).toHaveLength(60);
});
