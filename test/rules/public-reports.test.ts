// Faults that users of the harnesses have reported in public, each on the smallest input that shows it.
import { expect, test } from 'vitest';
import { overridesOf } from '../../server/src/features/editing/overrides';
import { whyOf } from '../../server/src/features/reach';
import { inWords } from '../support/in-words';
import { at, skill } from '../support/workspace';
import { check, TIDES, withFields } from './check';

const GOOD = skill('tides');
const filler = (bytes: number) => `${'x'.repeat(bytes - 1)}\n`;
const manySkills = (root: string) =>
  Object.fromEntries(
    Array.from({ length: 60 }, (_, n) => [
      `${root}/s${n}/SKILL.md`,
      skill(`s${n}`, 'Use for tides. '.repeat(60)),
    ]),
  );

test('openai/codex#7138: the last line never arrives', () => {
  const result = check({ 'AGENTS.md': `${filler(32_768)}Use pnpm.` });
  expect(result.found).toEqual(['instructions/budget warning [codex] «Use pnpm.»']);
  expect(result.all[0]!.message).toContain('project_doc_max_bytes');
});

test('openai/codex#37956: the root file spends the budget of the nested one', () => {
  const finding = check({ 'AGENTS.md': filler(32_000), 'web/AGENTS.md': filler(2000) }).only(
    'instructions/budget',
  );
  expect(finding.at).toMatchObject({ path: at('web/AGENTS.md'), start: 768 });
  expect(finding.message).toMatch(/768 of (its )?2,000 bytes/);
  expect(finding.related[0]?.at.path).toBe(at('AGENTS.md'));
});

test('openai/codex#13918: a BOM', () => {
  const result = check({ [TIDES]: `\ufeff${GOOD}` });
  expect(result.only('skill/frontmatter').message).toMatch(
    /^Codex \(assumed\) will skip this skill.*BOM/,
  );
  expect(result.fix('skill/frontmatter').text).toBe(GOOD);
});

test('openai/codex#15756: a linked SKILL.md', () => {
  const { all } = check({ [TIDES]: { symlink: '../../../docs/tides.md' }, 'docs/tides.md': GOOD });
  expect(all).toMatchObject([
    { rule: 'skill/location', severity: 'warning', harnesses: ['codex'] },
  ]);
  expect(all[0]!.message).toMatch(/link the (\w+'s )?folder/i);
});

test("openai/codex#24299: the catalog's budget", () => {
  const config = { '~/.codex/config.toml': '[features]\nomit_skill_descriptions = false\n' };
  const finding = check({ ...manySkills('.agents/skills'), ...config }, ['codex']).only(
    'skill/catalog-budget',
  );
  expect(finding.message).toMatch(/window/);
});

test('apache/trafficserver#13001: AGENTS.md in .codex', () => {
  const result = check({ '.codex/AGENTS.md': 'Use pnpm.' });
  expect(result.found).toEqual(['instructions/unseen warning [codex] «Use pnpm.»']);
  expect(result.fix('instructions/unseen').movedTo).toBe(at('AGENTS.md'));
});

test('anthropics/claude-code#96117: CLAUDE.local.md turns AGENTS.md off', () => {
  const result = check({ 'AGENTS.md': 'Use pnpm.', 'CLAUDE.local.md': 'Reply briefly.' });
  expect(result.found).toEqual(['instructions/overridden warning [claude-code] «Use pnpm.»']);
  expect(result.all[0]!.message).toContain('CLAUDE.local.md');
  const { text, left } = result.fix('instructions/overridden');
  expect([text.includes('@AGENTS.md'), text.includes('Reply briefly.'), left]).toEqual([
    true,
    true,
    [],
  ]);
});

test('anthropics/claude-code#41038: a hash in a description', () => {
  const result = check({
    '.claude/skills/tides/SKILL.md': skill('tides', 'Triage bug #12 and its kin'),
  });
  expect(result.only('skill/description-comment').message).toContain('sees only "Triage bug"');
});

test("anthropics/claude-code#20309: a personal skill beats the project's", () => {
  const [own, personal] = ['.claude/skills/ship/SKILL.md', '~/.claude/skills/ship/SKILL.md'];
  const result = check({ [own]: skill('ship'), [personal]: skill('ship', 'Use to ship.') });
  expect(result.found).toEqual(['skill/shadowed warning [claude-code] «ship»']);
  expect(overridesOf(result.project, at(own))[0]?.targets[0]?.at.path).toBe(at(personal));
});

test('developer-overheid-nl/skills-marketplace#61: descriptions are dropped', () => {
  const { message } = check(manySkills('.claude/skills')).only('skill/catalog-budget');
  expect(message).toMatch(/30,000/);
  expect(message).toMatch(/past use/i);
});

test('google-gemini/gemini-cli#11161: a bare @word', () => {
  const result = check({ 'GEMINI.md': 'Mark old code with @deprecated first.' });
  expect(result.found).toEqual(['instructions/import warning [gemini] «@deprecated»']);
  expect(result.fix('instructions/import').text).toBe('Mark old code with `@deprecated` first.');
});

test('google-gemini/gemini-cli#24169: a skill too deep', () => {
  const result = check({ '.gemini/skills/ops/tides/SKILL.md': GOOD });
  expect(result.only('skill/location').message).toMatch(/^Gemini CLI .*too deep/);
  expect(result.fix('skill/location').movedTo).toBe(at('.gemini/skills/tides'));
});

test('multica-ai/multica#2849: no name', () => {
  const text = withFields('description: Use for tide times.');
  const result = check(
    {
      '.claude/skills/tides/SKILL.md': text,
      '.agents/skills/tides': { symlink: '../../.claude/skills/tides' },
    },
    ['codex', 'claude-code', 'opencode'],
  );
  expect(result.found).toEqual(['skill/name-missing error [opencode] «---»']);
  expect(result.fix('skill/name-missing').text).toContain('name: tides');
});

test('Nwflower/dsh-chat-import#13: an unquoted colon', () => {
  const result = check({ [TIDES]: skill('tides', 'Tide times. 中文: 潮汐时间') });
  expect(result.only('skill/yaml')).toMatchObject({ severity: 'error', harnesses: ['dsh'] });
  expect(result.fix('skill/yaml').text).toContain('"Tide times. 中文: 潮汐时间"');
});

test('modusensus/dsh-mneme#40: stray braces in a persona', () => {
  const patch = '- id: system-prompt\n  config:\n    persona: Greet {{ guest }} warmly.\n';
  const result = check({ '~/.dsh/cordis.patch.yml': patch }, ['dsh'], {
    options: { profile: 'headless' },
  });
  expect(result.found).toEqual([
    'harness/upgrade info [dsh] «persona»',
    'template/undefined error [dsh] «{{ guest }}»',
  ]);
  for (const known of ['provider', 'model', 'cwd']) expect(result.all[1]!.message).toContain(known);
});

test("iflytek/skillhub#888: a skill in another harness's root", () => {
  const path = '~/.claude/skills/tides/SKILL.md';
  const { project, findings } = check({ [path]: GOOD }, ['dsh']);
  const reach = whyOf(project, at(path)).harnesses.find(({ harness }) => harness.id === 'dsh');
  expect(inWords(reach!)).toMatchObject({
    status: 'unseen',
    reason: expect.stringContaining('~/.dsh/skills'),
  });
  expect(findings(path)).toMatchObject([
    { rule: 'skill/location', message: expect.stringContaining('~/.dsh/skills') },
  ]);
});

test('agentscope-ai/QwenPaw#7921: no frontmatter', () => {
  const result = check({
    'agent.json': '{}',
    'skill.json': '{"skills": {"tides": {"enabled": true}}}',
    'skills/tides/SKILL.md': '# Tides\n',
  });
  expect(result.found).toEqual(['skill/frontmatter error [qwenpaw] «# Tides»']);
  expect(result.fix('skill/frontmatter').text).toMatch(/^---\nname: tides\n/);
});

test('NousResearch/hermes-agent#13944: 60 characters', () => {
  const description = `${'Reads the tables of every port. '.repeat(2)}Use for tides.`;
  const result = check({ '~/.hermes/skills/tides/SKILL.md': skill('tides', description) }, [
    'hermes',
  ]);
  expect(result.only('skill/description-length').message).toContain(
    `"${description.slice(0, 57)}"`,
  );
});
