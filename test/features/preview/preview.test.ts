import { describe, expect, test } from 'vitest';
import { countTokens } from '../../../server/src/features/shared/tokens';
import {
  comparedText,
  exportOf,
  Preview,
  tokenCountsOf,
} from '../../../server/src/features/preview';
import { HARNESSES } from '../../../server/src/harnesses';
import { at, skill } from '../../support/workspace';
import { CUT_BY_CODEX, panelOn, sentText, TRAVEL } from './support';

const SKILLS = {
  'AGENTS.md': '# Tides\n',
  '.dsh/skills/tides/SKILL.md': skill('tides'),
  '.dsh/skills/winds/SKILL.md': skill('winds'),
};

describe('parts', () => {
  test('a loser stays in place, with a link to the winner', () => {
    const options = { file: at('a.system.md'), scope: 'transport' };
    const panel = panelOn('a.system.md', { 'a.system.md': TRAVEL }, { options });
    expect(panel.parts.map(({ name, order, status }) => [name, order, status])).toEqual([
      ['persona', 0, 'loaded'],
      ['rules', 5, 'overridden'],
      ['rules', 5, 'loaded'],
    ]);
    const { links, source, reason } = panel.part('rules', 'overridden');
    expect(source?.label).toBe('a.system.md:12');
    expect(links.map(({ label }) => label)).toEqual(['Overridden by rules in scope transport']);
    expect(panel.textFrom(links[0]!.place)).toBe('|<!-- section: rules scope=transport -->');
    expect(reason).toBeUndefined();
  });

  test('the cut text stands where the cut falls', () => {
    const panel = panelOn('AGENTS.md', CUT_BY_CODEX);
    const { passages, status } = panel.parts.find(({ kind }) => kind === 'file')!;
    expect(status).toBe('truncated');
    expect(passages.filter(({ role }) => role !== 'wrapper')).toMatchObject([
      { role: 'text', text: 'First line.\nSecond l' },
      { role: 'cut', text: 'ine.\nThird line.\n', bytes: 17 },
    ]);
    expect(panel.header.budgets[0]).toMatchObject({
      text: 'over the limit',
      usage: 'project_doc_max_bytes: 37 of 20 bytes',
    });
  });

  test('a variable is marked with its name and its declaration', () => {
    const panel = panelOn('a.system.md', { 'a.system.md': TRAVEL });
    const { text, marks } = panel.part('persona').passages[0]!;
    expect(marks.map(({ start, end }) => text.slice(start, end))).toEqual(['a planner']);
    expect(marks[0]?.variable?.name).toBe('persona');
    expect(marks[0]?.variable?.declaration?.start.line).toBe(2);
  });

  test('a dropped skill says why, and has no body to show', () => {
    const panel = panelOn('AGENTS.md', { ...SKILLS, '.dsh/skills/x/SKILL.md': skill('Bad_Name') });
    const part = panel.part('Bad_Name');
    expect(part).toMatchObject({ status: 'dropped', isSent: false, hasBody: false });
    expect(part.reason).toContain('kebab-case');
    expect(panel.textFrom(part.links[0]!.place)).toBe('name: |Bad_Name');
  });

  test.each(HARNESSES.map(({ id }) => id))(
    '%s frames no text that it could not read',
    (harness) => {
      const broken = '---\nname: [\n---\nSteps.\n';
      const files = {
        'AGENTS.md': 'Hi.',
        '.agents/skills/a/SKILL.md': broken,
        '.claude/skills/b/SKILL.md': broken,
      };
      const { parts } = panelOn('AGENTS.md', files, { harness });
      const emptied = parts.filter(({ isSent, bytes }) => !isSent && bytes === 0);
      if (harness === 'copilot') expect(emptied).toHaveLength(2);
      expect(emptied.flatMap(({ passages }) => passages)).toEqual([]);
    },
  );

  test.each(HARNESSES.map(({ id }) => id))(
    'the passages add up to the text that %s sends',
    (harness) => {
      const files = {
        ...CUT_BY_CODEX,
        'GEMINI.md': '你好\r\n',
        '.agents/skills/a/SKILL.md': skill('a', `Use when <tags> & ${'words '.repeat(400)}`),
        '.claude/skills/b/SKILL.md': skill('b'),
      };
      const { header, preview, parts, workspace, setup } = panelOn('AGENTS.md', files, { harness });
      expect(header.channels.length).toBeGreaterThan(0);
      for (const { id, open, separator, close } of header.channels) {
        const sent = parts.filter(
          ({ key, isSent }) => isSent && preview().update.keys[id]!.includes(key),
        );
        const text = sent.length > 0 ? open + sent.map(sentText).join(separator) + close : '';
        expect(text).toBe(exportOf(workspace, { setup, format: 'text', channel: id }).text);
      }
    },
  );
});

describe('updates', () => {
  test('an edit to AGENTS.md sends that one part', () => {
    const panel = panelOn('AGENTS.md', SKILLS);
    panel.type('AGENTS.md', '# Tides and winds\n');
    const { keys, parts } = panel.next();
    expect(keys).toEqual({});
    expect(parts.map(({ key }) => key)).toEqual([panel.part('AGENTS.md').key]);
    expect(sentText(parts[0]!)).toContain('# Tides and winds');
  });

  test('a skill keeps its key when it is renamed, and the new order is sent', () => {
    const panel = panelOn('AGENTS.md', SKILLS);
    panel.type('.dsh/skills/tides/SKILL.md', skill('zones'));
    const { keys, parts } = panel.next();
    expect(parts).toMatchObject([{ name: 'zones', key: panel.part('tides').key }]);
    expect(Object.keys(keys)).toEqual(['skills']);
  });

  test("a skill's body is sent only while it is wanted", () => {
    const panel = panelOn('AGENTS.md', SKILLS);
    const roles = (parts: typeof panel.parts) =>
      parts.flatMap((part) => part.passages.at(-1)?.role);
    const opened = panel.next([panel.part('tides').key]).parts;
    expect(roles(opened)).toEqual(['body']);
    expect(opened[0]?.passages.at(-1)?.text).toContain('Steps.');
    expect(roles(panel.next().parts)).toEqual(['text']);
  });

  test('a client that holds another revision gets everything', () => {
    const { workspace, setup, preview, parts } = panelOn('AGENTS.md', SKILLS);
    const { update } = new Preview(workspace, { setup, bodies: [], since: 'other' }, preview());
    expect(update.parts).toEqual(parts);
  });
});

describe('the header', () => {
  test('a prompt file has a scope picker and fields, and no working folder', () => {
    const { header } = panelOn('a.system.md', { 'a.system.md': TRAVEL });
    expect(header.pickers.map(({ id }) => id)).toEqual(['harness', 'scope']);
    expect(header.pickers[1]?.choices).toMatchObject([
      { label: '(none)' },
      { label: 'transport', change: { options: { file: at('a.system.md'), scope: 'transport' } } },
    ]);
    expect(header.inputs.find(({ name }) => name === 'persona')?.value).toBe('a planner');
    expect(header.notices).toEqual([]);
  });

  test('a harness that was only read from source says so', () => {
    const doubts = (harness: string) =>
      panelOn('AGENTS.md', SKILLS, { harness }).header.headline.doubts;
    expect(doubts('hermes')).toEqual(['What Hermes does is read from source, not verified.']);
    expect(doubts('dsh')).toEqual([]);
  });

  test('a broken prompt says so, and still shows its parts', () => {
    const panel = panelOn('a.system.md', {
      'a.system.md': `${TRAVEL}\n<!-- section: x -->\n<<typo>>`,
    });
    expect(panel.header.headline).toMatchObject({
      text: 'Your program cannot send `a.system.md`',
      isFailure: true,
    });
    expect(panel.header.notices).toEqual([]);
    expect(panel.textFrom(panel.header.headline.links[0]!.place)).toContain('typo');
    expect(panel.part('persona').status).toBe('loaded');
  });

  test('it says why the file that it was opened for is not there', () => {
    const { header } = panelOn('CLAUDE.md', { 'CLAUDE.md': 'Hi.' }, { harness: 'codex' });
    expect(header.headline).toMatchObject({
      text: 'Codex does not receive `CLAUDE.md`',
      detail: expect.stringMatching(/^Codex does not read this file/),
      canShow: true,
    });
  });

  test.each([
    [49, []],
    [50, ['50% of the limit is used']],
  ])('a budget shows once it is half used: %i of 100 bytes', (size, texts) => {
    const files = {
      'AGENTS.md': 'a'.repeat(size),
      '~/.codex/config.toml': 'project_doc_max_bytes = 100\n',
    };
    const { budgets } = panelOn('AGENTS.md', files).header;
    expect(budgets.map(({ text }) => text)).toEqual(texts);
  });

  test('a budget with many shares keeps the largest, and its sum', () => {
    const skills = Array.from({ length: 60 }, (_, n) => [
      `.agents/skills/s${n}/SKILL.md`,
      skill(`s${n}`, `Use when ${'the tide turns '.repeat(20)}`),
    ]);
    const { header } = panelOn(
      'AGENTS.md',
      { ...SKILLS, ...Object.fromEntries(skills) },
      { harness: 'copilot' },
    );
    const { shares, used } = header.budgets.find(({ channel }) => channel === 'skills')!;
    expect(shares).toHaveLength(6);
    expect(shares.at(-1)?.label).toMatch(/^\d+ more$/);
    expect(shares.reduce((sum, { size }) => sum + size, 0)).toBe(used);
  });
});

test('the tokens are those of the text, without its lost parts', () => {
  const panel = panelOn('a.system.md', { 'a.system.md': TRAVEL });
  const { own, vendors, parts } = tokenCountsOf(panel.preview());
  expect([own, vendors]).toEqual([
    countTokens('You are a planner. Be brief.') + countTokens('Ask before you buy.'),
    0,
  ]);
  expect(parts[panel.part('rules', 'disabled').key]).toBe(countTokens('Book without asking.'));
});

test('an export is the text, or a request body', () => {
  const { workspace, setup } = panelOn('a.md', { 'a.md': 'Be brief.\n' });
  expect(exportOf(workspace, { setup, format: 'text' }).text).toBe('Be brief.');
  expect(JSON.parse(exportOf(workspace, { setup, format: 'anthropic' }).text)).toEqual({
    system: 'Be brief.',
    messages: [],
  });
});

test('a comparison has each field of a tool on a line of its own', () => {
  const tool = (name: string) => ({
    name,
    description: `Costs $& ${name}.`,
    parameters: { type: 'object' },
  });
  const { workspace, setup } = panelOn('a.system.md', {
    'a.system.md': '---\ntools: [tools.json]\n---\nBe brief.\n',
    'tools.json': JSON.stringify([tool('ebb'), tool('flood')]),
  });
  const lines = comparedText(workspace, setup)
    .split('\n')
    .map((line) => line.trim());
  expect(lines).toEqual(
    expect.arrayContaining(['Be brief.', '"name": "ebb",', '"description": "Costs $& flood.",']),
  );
});
