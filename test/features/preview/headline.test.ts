import { describe, expect, test } from 'vitest';
import {
  fixOf,
  otherHarnessesOf,
  setupFor,
  tokenCountsOf,
} from '../../../server/src/features/preview';
import { countTokens } from '../../../server/src/features/shared/tokens';
import { at, skill } from '../../support/workspace';
import { CUT_BY_CODEX, panelOn, TRAVEL } from './support';

const CLAUDE = { 'preamble.yaml': 'harnesses: [claude-code]\n' };
const DSH = { 'preamble.yaml': 'harnesses: [dsh]\n' };
const PLUGIN = {
  '.claude-plugin/plugin.json': '{"name": "harbour"}',
  'CLAUDE.md': 'For those who work on the plugin.',
  'skills/tides/SKILL.md': skill('tides'),
  'commands/arrivals.md': '---\ndescription: Sums up a day.\n---\nSum it up.\n',
};
const SKILL = '.claude/skills/tides/SKILL.md';

describe('the sentence', () => {
  test.each<[string, Record<string, string>, string, boolean]>([
    [
      'CLAUDE.md',
      { 'CLAUDE.md': 'Be plain.\r\n' },
      'Claude Code receives all of `CLAUDE.md`',
      false,
    ],
    [
      'CLAUDE.md',
      { 'CLAUDE.md': 'Be plain.\n\n<!-- A note. -->\n' },
      'Claude Code receives `CLAUDE.md`',
      false,
    ],
    ['AGENTS.md', CUT_BY_CODEX, 'Codex cuts `AGENTS.md` short: 46% of it is not sent', true],
    [
      'AGENTS.md',
      { 'preamble.yaml': 'harnesses: [codex]\n', 'AGENTS.md': 'A.', 'AGENTS.override.md': 'B.' },
      'Codex does not receive `AGENTS.md`',
      true,
    ],
    [
      '.claude/rules/api.md',
      { '.claude/rules/api.md': '---\npaths: "*.ts"\n---\nValidate.\n', 'a.ts': '' },
      'Claude Code receives `.claude/rules/api.md` later, when it is needed',
      false,
    ],
    [
      SKILL,
      { ...CLAUDE, [SKILL]: skill('tides') },
      'Claude Code offers the skill `tides` to the model',
      false,
    ],
    [
      SKILL,
      {
        ...CLAUDE,
        [SKILL]: '---\ndescription: Use when.\ndisable-model-invocation: true\n---\nGo.\n',
      },
      'Claude Code does not offer the skill `tides` to the model',
      false,
    ],
    [
      '.dsh/skills/a/SKILL.md',
      { '.dsh/skills/a/SKILL.md': skill('a', `Use when ${'tides turn '.repeat(60)}`) },
      'dsh cuts the description of the skill `a`',
      true,
    ],
    [
      '.dsh/skills/a/b/SKILL.md',
      { ...DSH, '.dsh/skills/a/b/SKILL.md': skill('b') },
      'dsh does not receive `.dsh/skills/a/b/SKILL.md`',
      true,
    ],
    [
      '.claude/agents/review.md',
      { ...CLAUDE, '.claude/agents/review.md': skill('review') },
      'Claude Code offers the subagent `review` to the model',
      false,
    ],
    [
      '.claude-plugin/plugin.json',
      PLUGIN,
      'Once this plugin is installed, Claude Code receives 1 skill and 1 command',
      false,
    ],
    [
      'skills/tides/SKILL.md',
      { ...PLUGIN, ...CLAUDE },
      'Once installed, Claude Code offers the skill `harbour:tides` to the model',
      false,
    ],
    [
      '.claude-plugin/plugin.json',
      { ...PLUGIN, ...CLAUDE, '.claude-plugin/plugin.json': '{"name": ' },
      '`.claude-plugin/plugin.json` has an error that keeps text from the model',
      true,
    ],
    [
      'README.md',
      { 'README.md': 'Read me.' },
      'Read as a prompt file, `README.md` would go to the model',
      false,
    ],
    ['.', { 'CLAUDE.md': 'Be plain.' }, 'Claude Code receives 1 file', false],
    [
      'a.system.md',
      { 'a.system.md': TRAVEL },
      'Your own program sends `a.system.md` to the model',
      false,
    ],
    [
      'a.system.md',
      { 'a.system.md': '---\nvariables: {city: }\n---\nIn <<city>>.\n' },
      'Your program can send `a.system.md` once it gives each variable a value',
      false,
    ],
  ])('%#: %s', (path, files, text, isFailure) => {
    expect(panelOn(path, files).header.headline).toMatchObject({ text, isFailure });
  });

  test('a harness that does not start gets no tick', () => {
    const files = {
      'preamble.yaml': 'harnesses: [codex]\n',
      'AGENTS.md': 'Hi.',
      '~/.codex/config.toml': 'model = [',
    };
    const { headline, notices } = panelOn('AGENTS.md', files).header;
    expect(headline).toMatchObject({ status: 'dropped', isFailure: true });
    expect(headline.isCounted).toBeUndefined();
    expect(notices).toEqual([]);
  });
});

test("the count is the open file's, apart from the user's other text and the vendor's", () => {
  const panel = panelOn('CLAUDE.md', {
    ...CLAUDE,
    'CLAUDE.md': 'Be plain.',
    [SKILL]: skill('tides'),
  });
  const { own, users, vendors, parts } = tokenCountsOf(panel.preview());
  expect(own).toBe(countTokens('Be plain.'));
  expect(panel.header.own.map((key) => parts[key])).toEqual([own]);
  expect(users).toBe(own + parts[panel.part('tides').key]!);
  expect(vendors).toBeGreaterThan(1000);
});

test("a plugin's count leaves out the repository's own instructions", () => {
  const { own, users } = tokenCountsOf(panelOn('.claude-plugin/plugin.json', PLUGIN).preview());
  expect(users - own).toBe(countTokens(PLUGIN['CLAUDE.md']));
});

describe('a guess', () => {
  const doubts = (files: Record<string, string>) =>
    panelOn('AGENTS.md', files).header.headline.doubts;

  test('is called one', () => {
    expect(doubts({ 'AGENTS.md': 'Hi.' })).toEqual([expect.stringContaining('is a guess')]);
    expect(doubts({ 'AGENTS.md': 'Hi.', ...DSH })).toEqual([]);
  });

  test('gives way to a harness in use, though it cuts the file or was shown last', () => {
    const files = { 'AGENTS.md': 'Mind the tide.\n'.repeat(2500), '.claude/settings.json': '{}' };
    const { workspace, setup, project } = panelOn('AGENTS.md', files);
    expect(project.uses.at(-1)).toMatchObject({ harness: { id: 'codex' }, evidence: 'assumed' });
    expect(setup.harness).toBe('claude-code');
    const current = { ...setup, path: at('.'), harness: 'codex' };
    const next = setupFor(workspace, { path: at('AGENTS.md'), current, isAsked: false });
    expect(next?.harness).toBe('claude-code');
  });
});

describe('what is offered', () => {
  function offers(path: string, files: Record<string, string>) {
    const { header, preview } = panelOn(path, files);
    const { state } = preview();
    return { fix: fixOf(state), fault: header.headline.fault, others: otherHarnessesOf(state) };
  }
  const path = '.agents/skills/tide-chart/SKILL.md';
  const both = { 'preamble.yaml': 'harnesses: [dsh, codex]\n' };

  test('the fix of the loss, and the other harnesses with their own verdicts', () => {
    expect(offers(path, { ...both, [path]: skill('Tide_Chart') })).toMatchObject({
      fix: expect.stringContaining('tide-chart'),
      fault: { start: { line: 1 } },
      others: [{ id: 'codex', status: 'loaded', isFailure: false }],
    });
  });

  test('no fix for a file that arrives whole, whatever else is found in it', () => {
    const files = { ...CLAUDE, 'AGENTS.md': 'Be plain.', 'web/CLAUDE.md': 'Web.' };
    expect(offers('AGENTS.md', files).fix).toBeUndefined();
  });
});
