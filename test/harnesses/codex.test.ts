import { describe, expect, it } from 'vitest';
import { start } from '../support/harness';
import { at, ROOT, skill } from '../support/workspace';

const codex = start.bind(null, 'codex');
const CONFIG = '~/.codex/config.toml';
const TRUSTED = `[projects.${JSON.stringify(ROOT)}]\ntrust_level = "trusted"\n`;
const DESCRIBED = '[features]\nomit_skill_descriptions = false\n';
const TIDES = '.agents/skills/tides/SKILL.md';

describe('the byte budget', () => {
  it('marks the text past 32,768 bytes, and names the setting', () => {
    const run = codex({ 'AGENTS.md': `${'x'.repeat(32_767)}\nUse pnpm.` });
    expect(run.marks('AGENTS.md')).toEqual([['instructions/budget', 'warning', 'Use pnpm.']]);
    expect(run.findings('AGENTS.md')[0]!.message).toContain('`project_doc_max_bytes` is 32,768');
    expect(run.text('instructions')).not.toContain('pnpm');
  });

  it('sends a file of exactly the budget whole', () => {
    expect(codex({ 'AGENTS.md': 'x'.repeat(32_768) }).statuses).toEqual({ 'AGENTS.md': 'loaded' });
  });

  it('cuts the nearest file, links the root, and exempts the home', () => {
    const run = codex({
      '~/.codex/AGENTS.md': 'h'.repeat(40_000),
      'AGENTS.md': 'r'.repeat(32_000),
      'web/AGENTS.md': 'w'.repeat(2_000),
    });
    const [finding, ...rest] = run.findings('web/AGENTS.md');
    expect(rest).toEqual([]);
    expect(finding!.message).toContain('768 of its 2,000 bytes are sent');
    expect(finding!.at).toMatchObject({ start: 768, end: 2_000 });
    expect(finding!.related[0]!.at.path).toBe(at('AGENTS.md'));
    expect(run.why('web/AGENTS.md')).toMatchObject({ status: 'truncated', sentBytes: 768 });
    expect(run.findings('~/.codex/AGENTS.md')).toEqual([]);
  });

  it('counts the BOM, and marks the character that the cut splits', () => {
    const run = codex({ [CONFIG]: 'project_doc_max_bytes = 8', 'AGENTS.md': '\ufeff潮汐表' });
    expect(run.part('AGENTS.md').text.text).toBe('\ufeff潮\ufffd');
    expect(run.marks('AGENTS.md')).toEqual([['instructions/budget', 'warning', '汐表']]);
    expect(run.textAt(run.findings('AGENTS.md')[0]!.related[0]!.at)).toBe(
      'project_doc_max_bytes = 8',
    );
  });

  it('leaves a file out when nothing is left, and charges no blank one', () => {
    const files = {
      'AGENTS.md': ' \n'.repeat(9),
      'a/AGENTS.md': '12345',
      'a/b/AGENTS.md': 'Lost.',
    };
    const run = codex({ [CONFIG]: 'project_doc_max_bytes = 5', ...files }, { cwd: 'a/b' });
    expect(Object.values(run.statuses)).toEqual(['dropped', 'loaded', 'omitted']);
    expect(run.marks('a/b/AGENTS.md')).toEqual([['instructions/budget', 'warning', 'Lost.']]);
  });

  it.each(['project_doc_max_bytes = 0', TRUSTED.replace('"trusted', '"untrusted')])(
    'takes %j for switching the files off on purpose',
    (config) => {
      const run = codex({ [CONFIG]: config, 'AGENTS.md': 'Use pnpm.' });
      expect(run.part('AGENTS.md')).toMatchObject({
        status: 'disabled',
        decidedBy: { at: { path: at(CONFIG) } },
      });
      expect(run.findings('AGENTS.md')).toEqual([]);
    },
  );
});

describe('one file a folder', () => {
  it('warns of a file that an empty override hides', () => {
    const run = codex({ 'AGENTS.override.md': '', 'AGENTS.md': 'Use pnpm.\nBe brief.' });
    expect(run.marks('AGENTS.md')).toEqual([['instructions/overridden', 'warning', 'Use pnpm.']]);
    expect(run.part('AGENTS.md').overriddenBy!.at.path).toBe(at('AGENTS.override.md'));
  });

  it.each(['Use pnpm.\r\n', '\n', '@AGENTS.md\nFor Claude only.'])(
    'is quiet about a fallback of %j',
    (text) => {
      const config = 'project_doc_fallback_filenames = ["CLAUDE.md"]';
      const run = codex({ [CONFIG]: config, 'AGENTS.md': 'Use pnpm.\n', 'CLAUDE.md': text });
      expect(run.part('CLAUDE.md').overriddenBy!.label).toBe('AGENTS.md');
      expect(run.findings('CLAUDE.md')).toEqual([]);
    },
  );

  it('passes over a blank override in the home', () => {
    const run = codex({ '~/.codex/AGENTS.override.md': ' \n', '~/.codex/AGENTS.md': '\nMine.\n' });
    expect(run.text('instructions')).toBe(
      '# AGENTS.md instructions\n\n<INSTRUCTIONS>\nMine.\n</INSTRUCTIONS>',
    );
  });

  it("loses the project's files to a link loop, but not to a broken link", () => {
    const withLink = (symlink: string) =>
      codex({ 'AGENTS.md': 'Use pnpm.', 'web/AGENTS.md': { symlink } }, { cwd: 'web' }).statuses[
        'AGENTS.md'
      ];
    expect([withLink('AGENTS.md'), withLink('gone.md')]).toEqual(['dropped', 'loaded']);
  });
});

describe('config.toml', () => {
  it.each([
    ['model = gpt', 'gpt'],
    ['project_doc_max_bytes = "5"', '"5"'],
    ['project_doc_max_bytes = -5', '-5'],
    ['project_doc_max_bytes = 5.0', '5.0'],
    ['project_root_markers = ".hg"', '".hg"'],
    ['[features]\nomit_skill_descriptions = "false"', '"false"'],
    ['[projects."/repo"]\ntrust_level = "yes"', '"yes"'],
    ['[[skills.config]]\nname = "tides"', 'config'],
    ['profile = "work"', 'profile = "work"'],
    ['model_instructions_file = "gone.md"', '"gone.md"'],
  ])('refuses to start on %j', (config, marked) => {
    const run = codex({ [CONFIG]: config, 'AGENTS.md': 'Use pnpm.' });
    expect(run.refusals).toHaveLength(1);
    expect(run.marks(CONFIG)).toEqual([['harness/config', 'error', marked]]);
  });

  it('takes a BOM and keys that it does not know', () => {
    expect(codex({ [CONFIG]: '\ufeffnovel = 1\r\n' }).refusals).toEqual([]);
  });

  it("minds a project's broken config only if the project is trusted", () => {
    const files = { '.codex/config.toml': 'x = [' };
    expect(codex(files).refusals).toEqual([]);
    expect(codex({ ...files, [CONFIG]: TRUSTED }).marks('.codex/config.toml')).toHaveLength(1);
  });

  it('trusts a linked worktree with its repository', () => {
    const run = codex(
      {
        [CONFIG]: TRUSTED,
        '/tree/.git': `gitdir: ${at('.git/worktrees/tree')}\n`,
        '/tree/.codex/config.toml': 'project_doc_max_bytes = 7',
      },
      { cwd: '/tree' },
    );
    expect(run.assembly.budgets![0]!.limit).toBe(7);
  });

  it('refuses a CODEX_HOME that does not exist', () => {
    expect(codex({}, { env: { CODEX_HOME: '/gone' } }).refusals[0]).toContain(at('/gone'));
  });

  it('puts its own text in the system prompt', () => {
    const config =
      'model_instructions_file = "base.md"\ndeveloper_instructions = """\nBe brief."""';
    const run = codex({ [CONFIG]: config, '~/.codex/base.md': '\nYou chart tides.\n' });
    expect(run.text('system')).toBe('You chart tides.\n\nBe brief.');
    expect(run.textAt(run.part(CONFIG).text.locate()!)).toBe('Be brief.');
  });
});

describe('a skill', () => {
  const codes = (text: string) =>
    codex({ [TIDES]: text })
      .part(TIDES)
      .causes?.map(({ code }) => code);

  it('is skipped for a BOM, which a safe fix removes', () => {
    const [finding, ...rest] = codex({ [TIDES]: `\ufeff${skill('tides')}` }).findings(TIDES);
    expect(rest).toEqual([]);
    expect(finding).toMatchObject({
      rule: 'skill/frontmatter',
      severity: 'error',
      fixes: [{ safe: true, removeBom: true }],
    });
  });

  it('is skipped as a linked file', () => {
    const run = codex({
      'docs/tides.md': skill('tides'),
      [TIDES]: { symlink: '../../../docs/tides.md' },
    });
    expect(run.skills).toEqual([]);
    expect(run.findings(TIDES)).toMatchObject([
      {
        rule: 'skill/location',
        severity: 'warning',
        message: expect.stringContaining("Link the skill's folder"),
      },
    ]);
  });

  it('is listed once when links lead to it twice', () => {
    const run = codex({
      [TIDES]: skill('tides'),
      '.codex/skills/tides': { symlink: '../../.agents/skills/tides' },
    });
    expect(run.statuses).toEqual({
      '.codex/skills/tides/SKILL.md': 'loaded',
      [TIDES]: 'duplicate',
    });
    expect(run.findings(TIDES)).toEqual([]);
  });

  it('needs no name', () => {
    const run = codex({ [TIDES]: '---\ndescription: Use for tide times.\n---\n' });
    expect(run.skills).toEqual(['tides']);
    expect(run.findings(TIDES).filter(({ severity }) => severity === 'error')).toEqual([]);
  });

  it('gives every cause at once, and none for what is repaired', () => {
    expect(codes(`\ufeff${skill('x'.repeat(65), '"Use "now"."')}`)).toEqual([
      'frontmatter',
      'yaml',
      'name-format',
    ]);
    expect(codes(skill('tides', 'Use for: tides.', 'hint: `a` b\nx: 1\nx: 2\n'))).toEqual([]);
    expect(codes(skill('tides', 'Use for: tides.', 'tags:\n\t- a\n'))).toEqual(['yaml']);
    expect(codes(skill('tides', undefined, 'metadata: text\n'))).toEqual(['field']);
    expect(codes(skill('tides', '[a, b]'))).toEqual(['description-missing']);
  });

  it('has its description cut at 1,024 only where descriptions are sent', () => {
    const long = skill('tides', `Use when ${'x'.repeat(1_015)}END`);
    expect(codes(long)).toEqual([]);
    const run = codex({ [CONFIG]: DESCRIBED, [TIDES]: long });
    expect(run.part(TIDES).skill!.description!.text).toMatch(/^Use when x{1012}\.\.\.$/);
    expect(run.textAt(run.part(TIDES).causes![0]!.at)).toBe('END');
  });

  it.each([
    [CONFIG, '[[skills.config]]\nname = "tides"\nenabled = false'],
    [CONFIG, 'skills.include_instructions = false'],
    ['.agents/skills/tides/agents/openai.yaml', 'policy:\n  allow_implicit_invocation: false'],
  ])('is switched off by %s', (path, text) => {
    const part = codex({ [TIDES]: skill('tides'), [path]: text }).part(TIDES);
    expect(part).toMatchObject({ status: 'disabled', decidedBy: { at: { path: at(path) } } });
  });
});

describe('the catalog budget', () => {
  const path = (index: number) => `.agents/skills/s${100 + index}/SKILL.md`;
  const crowd = (count: number) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, index) => [
        path(index),
        skill(`s${100 + index}`, `Use when ${'x'.repeat(891)}`),
      ]),
    );
  const overflows = (run: ReturnType<typeof codex>) =>
    run.allFindings().filter(({ rule }) => rule === 'skill/catalog-budget');

  it('is far off while only names are listed', () => {
    expect(overflows(codex(crowd(60)))).toEqual([]);
  });

  it('is reported once, with the window and the place of each cut', () => {
    const run = codex({ [CONFIG]: DESCRIBED, ...crowd(60) });
    const [finding, ...rest] = overflows(run);
    expect(rest).toEqual([]);
    expect(finding!.message).toMatch(/cut 60 descriptions.*5,440 tokens.*272,000 tokens/);
    expect(finding!.related).toHaveLength(60);
    const { status, skill: facts, cut } = run.part(path(0));
    expect(status).toBe('truncated');
    expect(facts!.description!.length + cut!.text.length).toBe(900);
    expect(run.textAt(finding!.related[0]!.at)).toBe(cut!.text.text);
  });

  it('follows `limits.window`, and leaves the last skills out', () => {
    const config = 'skills.bundled.enabled = false';
    const run = codex({ [CONFIG]: config, 'preamble.yaml': 'limits: {window: 1000}', ...crowd(4) });
    expect(run.skills).toEqual(['s100', 's101']);
    expect(overflows(run)).toMatchObject([
      { at: { path: at(path(2)) }, related: [{}, { label: '`s103` is left out' }] },
    ]);
    expect(run.assembly.assumptions![0]).toContain('1,000 tokens');
  });
});
