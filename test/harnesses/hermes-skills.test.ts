import { describe, expect, it } from 'vitest';
import { start } from '../support/harness';
import { at, skill } from '../support/workspace';
import { PLATFORM } from '../support/system';

const hermes = start.bind(null, 'hermes');
const CONFIG = '~/.hermes/config.yaml';
const TRUSTED = 'skills:\n  trusted_project_dirs: [/repo]\n';
const home = (folder: string) => `~/.hermes/skills/${folder}/SKILL.md`;
const TIDES = home('tides');
const entry = (text: string | Buffer) => hermes({ [TIDES]: text }).part(TIDES);

describe('the roots', () => {
  it("include the git root's only when it is trusted", () => {
    const files = {
      '.hermes/skills/a/SKILL.md': skill('a'),
      '.agents/skills/b/SKILL.md': skill('b'),
      'web/.agents/skills/c/SKILL.md': skill('c'),
    };
    const untrusted = hermes(files, { cwd: 'web' });
    expect(untrusted.skills).toEqual([]);
    expect(untrusted.part('.hermes/skills/a/SKILL.md').reason).toContain(
      'skills.trusted_project_dirs',
    );
    expect(hermes({ ...files, [CONFIG]: TRUSTED }, { cwd: 'web' }).skills).toEqual(['a', 'b']);
  });

  it('win a name in their order', () => {
    const roots = [
      '.hermes/skills',
      '.agents/skills',
      '~/.hermes/skills',
      '~/.hermes/made',
      '/team',
    ];
    const config = `${TRUSTED}  create_dir: made\n  external_dirs: ["\${TEAM}"]\n`;
    roots.forEach((_, index) => {
      const [best, ...rest] = roots.slice(index).map((root) => `${root}/tides/SKILL.md`);
      const files = Object.fromEntries([best!, ...rest].map((path) => [path, skill('tides')]));
      const run = hermes({ [CONFIG]: config, ...files }, { env: { TEAM: '/team' } });
      expect(run.part(best!).status).toBe('loaded');
      expect(rest.map((path) => run.part(path).overriddenBy!.at.path)).toEqual(
        rest.map(() => at(best!)),
      );
    });
  });

  it('are searched at any depth and through links, but not in tooling or material', () => {
    const folders = [
      'a/b/c/deep',
      '.dot',
      'scripts/free',
      'tides',
      'tides/inner',
      '.git/x',
      'node_modules/x',
      '.venv/x',
    ];
    const material = ['references', 'templates', 'assets', 'scripts'].map(
      (name) => `tides/${name}/x`,
    );
    const files = Object.fromEntries(
      [...folders, ...material].map((folder) => [home(folder), '---\ndescription: d\n---\n']),
    );
    const run = hermes({
      ...files,
      '/store/SKILL.md': skill('linked'),
      '~/.hermes/skills/link': { symlink: '/store' },
    });
    expect(run.skills.toSorted()).toEqual(['.dot', 'deep', 'free', 'inner', 'linked', 'tides']);
  });

  it('say when one rank holds a name twice', () => {
    const notes = (other: string) =>
      hermes({
        [CONFIG]: TRUSTED,
        '.hermes/skills/tides/SKILL.md': skill('tides'),
        [other]: skill('tides'),
      }).assembly.assumptions!.join();
    expect(notes('.agents/skills/tides/SKILL.md')).toContain('loads neither by that name');
    expect(notes(TIDES)).not.toContain('loads neither');
  });
});

describe('the catalog', () => {
  it('has sorted categories over sorted names', () => {
    const run = hermes({
      [CONFIG]: TRUSTED,
      [home('sea/deep/z')]: skill('z', 'Last.'),
      [home('sea/y')]: skill('waves', 'Waves.'),
      [home('air')]: skill('wind', 'Wind.'),
      '~/.hermes/skills/sea/DESCRIPTION.md': '---\ndescription: All that is wet.\n---\n',
      '.agents/skills/sea/x/SKILL.md': skill('tides', 'Tides.'),
    });
    expect(run.text('skills')!.split('\n')).toEqual([
      '## Skills',
      '[vendor text: skills preface]',
      '',
      '<available_skills>',
      '  air:',
      '    - wind: Wind.',
      '  sea: All that is wet.',
      '    - tides: [project] Tides.',
      '    - waves: Waves.',
      '  sea/deep:',
      '    - z: Last.',
      '</available_skills>',
    ]);
  });

  it('is absent without skills, and has no budget with many', () => {
    expect(hermes({}).text('skills')).toBeUndefined();
    const files = Object.fromEntries(
      Array.from({ length: 300 }, (_, n) => [home(`s${n}`), skill(`s${n}`)]),
    );
    expect(hermes({ ...files, 'preamble.yaml': 'limits: {window: 1000}' }).skills).toHaveLength(
      300,
    );
  });

  it('of 0.19.0 cuts a description over 60 characters to 57, and shows them', () => {
    const description = `${'Reads the tables of each harbour'.padEnd(66, '.')} Use for tides`;
    const run = hermes(
      { [TIDES]: skill('tides', description) },
      { releases: { hermes: '0.19.0' } },
    );
    const finding = run.findings(TIDES).find(({ rule }) => rule === 'skill/description-length')!;
    expect(run.part(TIDES)).toMatchObject({
      status: 'truncated',
      text: { text: `- tides: ${description.slice(0, 57)}...` },
    });
    expect(finding.message).toContain(`"${description.slice(0, 57)}"`);
    expect(run.textAt(finding.at)).toBe(description.slice(60));
  });

  it.each([
    ['Use when the nightly ledger job of the harbour runs after closing time.', 'runs after...'],
    ['Use when the nightly ledger job of the harbour runs late, unexpectedly.', 'runs late...'],
    ['x'.repeat(61), `${'x'.repeat(57)}...`],
  ])('of the later source cuts at a word: %s', (description, end) => {
    expect(entry(skill('tides', description)).text.text.slice(-end.length)).toBe(end);
  });

  it('counts those in code points', () => {
    expect(entry(skill('tides', '🌊'.repeat(60))).status).toBe('loaded');
    const run = hermes({ [TIDES]: skill('tides', `${'🌊'.repeat(60)}!`) });
    expect(run.causes[0]!.reason).toContain('61 characters');
    expect(run.faults).toEqual([['description-cut', 'warning', '!']]);
  });
});

describe('frontmatter', () => {
  it.each([
    ['no name', '---\ndescription: Tides.\n---\n', '- tides: Tides.', []],
    [
      'a BOM and CRLF',
      '\ufeff---\r\nname: sea\r\ndescription: Tides.\r\n---\r\n',
      '- sea: Tides.',
      [],
    ],
    ['a colon', skill('sea', '"Use for": tides.'), '- sea: Use for": tides.', []],
    [
      'a fault beside a block',
      skill('sea', '>\n  Use for tides.', 'a: b: c\n'),
      '- sea: >',
      ['yaml'],
    ],
    ['a list', skill('sea', '[a, b]'), "- sea: ['a', 'b']", []],
    ['no description', '---\nname: sea\n---\n', '- sea', ['description-missing']],
    ['no block', '# Tides\n', '- tides', ['frontmatter']],
    ['no last line break', '---\nname: sea\ndescription: Tides.\n---', '- tides', ['frontmatter']],
    ['Latin-1', Buffer.from(skill('sea', 'Marées.'), 'latin1'), '- tides', ['encoding']],
  ])('with %s', (_, text, line, codes) => {
    const part = entry(text);
    expect([part.status, part.text.text, part.causes!.map(({ code }) => code)]).toEqual([
      'loaded',
      line,
      codes,
    ]);
  });

  it.each([
    ['platforms: [macos, windows]', PLATFORM === 'linux' ? 'disabled' : 'loaded'],
    ['platforms: Linux', PLATFORM === 'linux' ? 'loaded' : 'disabled'],
    ['environments: [docker]', 'disabled'],
    ['environments: [docker, unheard-of]', 'loaded'],
    ['metadata: {hermes: {fallback_for_toolsets: [web]}}', 'disabled'],
    ['metadata: {hermes: {requires_tools: [terminal]}}', 'loaded'],
  ])('with `%s` is %s', (field, status) => {
    expect(entry(skill('tides', undefined, `${field}\n`)).status).toBe(status);
  });

  it('leaves its name free when it is for another platform', () => {
    const run = hermes({
      [home('a')]: skill('tides', 'BSD.', 'platforms: [freebsd]\n'),
      [home('b')]: skill('tides', 'Any.'),
    });
    expect(Object.values(run.statuses)).toEqual(['disabled', 'loaded']);
  });

  it.each(['sea', '[tides]'])('is hidden by `skills.disabled: %s`, as name or folder', (value) => {
    const run = hermes({ [CONFIG]: `skills:\n  disabled: ${value}\n`, [TIDES]: skill('sea') });
    expect(run.part(TIDES)).toMatchObject({
      status: 'disabled',
      decidedBy: { at: { path: at(CONFIG) } },
    });
  });
});
