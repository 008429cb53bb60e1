import { describe, expect, test } from 'vitest';
import { textIn } from '../../../server/src/model/assembly';
import { unified } from '../../support/unified';
import { at } from '../../support/workspace';

const RULES = '# Rules\n\n- Use pnpm.\n- Run the tests.\n';
const BOTH = ['claude-code', 'codex'];

describe('the way to each harness', () => {
  test('is a name that all read, where there is one', () => {
    const { changes, figures } = unified({ 'CLAUDE.md': RULES }, [...BOTH, 'copilot', 'cursor']);
    expect(changes).toEqual({ 'CLAUDE.md': null, 'AGENTS.md': RULES });
    expect(figures.map(({ before, after }) => [before.losses, after.losses])).toEqual([
      [1, 0],
      [0, 0],
      [0, 0],
      [0, 0],
    ]);
  });

  test('is left alone where it works', () => {
    expect(unified({ 'AGENTS.md': RULES, 'CLAUDE.md': '@AGENTS.md\n' }, BOTH).changes).toEqual({});
    const linked = { 'AGENTS.md': { symlink: 'CLAUDE.md' }, 'CLAUDE.md': RULES };
    expect(unified(linked, BOTH).changes).toEqual({});
  });

  test('loses an import that makes another harness send the text twice', () => {
    const files = { 'AGENTS.md': RULES, 'CLAUDE.md': '@AGENTS.md\n' };
    expect(unified(files, ['claude-code', 'copilot']).changes).toEqual({ 'CLAUDE.md': null });
  });

  test('is a setting where an import is ignored, and that keeps the rest of its file', () => {
    const settings = '{\n\t// Ours\n\t"theme": "dark"\n}\n';
    const files = {
      'AGENTS.md': RULES,
      'web/AGENTS.md': 'Use React.',
      '.gemini/settings.json': settings,
      '.gitignore': 'GEMINI.md',
    };
    const { changes } = unified(files, ['codex', 'gemini']);
    expect(Object.keys(changes)).toEqual(['.gemini/settings.json']);
    expect(changes['.gemini/settings.json']).toMatch(
      /\t\/\/ Ours\n\t"theme": "dark",[^]*"AGENTS.md"/,
    );
  });

  test('is an import, whatever the settings are', () => {
    for (const more of [
      {},
      { '.gitignore': '.gemini/' },
      { '.gemini/settings.json': '{"context": 3}' },
    ])
      expect(unified({ 'AGENTS.md': RULES, ...more }, ['codex', 'gemini']).changes).toEqual({
        'GEMINI.md': '@AGENTS.md\n',
      });
  });

  test('gets past a private file that hides AGENTS.md, and no harness gets the text twice', () => {
    const files = { 'AGENTS.md': RULES, 'CLAUDE.local.md': 'My port is 3001.' };
    expect(unified(files, [...BOTH, 'copilot']).changes).toEqual({
      '.claude/CLAUDE.md': '@../AGENTS.md\n',
    });
  });

  test('is found for nested files too', () => {
    const { changes, unsolved } = unified(
      { 'CLAUDE.md': RULES, 'web/CLAUDE.md': 'Use React.\n' },
      BOTH,
    );
    expect(changes).toMatchObject({ 'AGENTS.md': RULES, 'web/AGENTS.md': 'Use React.\n' });
    expect(unsolved).toEqual(['web/AGENTS.md start-only codex']);
  });
});

describe('copies that drifted', () => {
  const files = {
    'AGENTS.md':
      '# Rules\n\n- Use pnpm.\n- Use Node 22.\n- Sign commits.\n\n## Tests\n\n- Run vitest.\n',
    'CLAUDE.md':
      '# Rules\n\n- Use pnpm.\n- Use Node 20.\n- Sign commits.\n\n## Style\n\nNo tabs.\n\n## Tests\n\n- Run vitest.\n',
  };

  test('are merged by passage, and two that differ are pointed out', () => {
    const { changes, notes } = unified(files, BOTH);
    expect(changes).toEqual({
      'CLAUDE.md': null,
      'AGENTS.md':
        '# Rules\n\n- Use pnpm.\n- Use Node 22.\n- Use Node 20.\n- Sign commits.\n\n## Style\n\nNo tabs.\n\n## Tests\n\n- Run vitest.\n',
    });
    expect(notes.join()).toMatch(/differ.*Node 22.*CLAUDE.md.*Node 20/);
  });

  test('take the line endings and the BOM of the file that stays', () => {
    const clean = unified(files, BOTH).changes['AGENTS.md']!;
    const windows = (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
    const changed = (name: keyof typeof files) =>
      unified({ ...files, [name]: windows(files[name]) }, BOTH).changes['AGENTS.md'];
    expect(changed('AGENTS.md')).toBe(windows(clean));
    expect(changed('CLAUDE.md')).toBe(clean);
  });

  test('keep a table, a code block and a wrapped sentence whole', () => {
    const table = '| Task | Command |\n| --- | --- |\n| Build | make |\n';
    const code = (last: string) => `\n\`\`\`sh\nnpm ci\n\n# then\n${last}\n\`\`\`\n`;
    const wrapped = (end: string) =>
      `\nA change to the schema of the database needs a migration, and that needs\n${end}\n`;
    const merged = unified(
      {
        'AGENTS.md': table + code('npm test') + wrapped('a review.'),
        'CLAUDE.md': `${table}| Lint | make lint |\n${code('npm start')}${wrapped('a test.')}`,
      },
      BOTH,
    ).textOf('AGENTS.md');
    for (const piece of [`${table}| Lint | make lint |\n`, code('npm test'), code('npm start')])
      expect(merged).toContain(piece);
    for (const end of ['a review.', 'a test.']) expect(merged).toContain(wrapped(end));
  });

  test('lose what a folder above sends too', () => {
    const { changes } = unified({ 'AGENTS.md': RULES, 'web/AGENTS.md': RULES }, ['opencode']);
    expect(changes).toEqual({ 'web/AGENTS.md': null });
  });
});

describe('text that moves', () => {
  test('keeps its links and imports, and the links that lead to it', () => {
    const { textOf } = unified(
      {
        '.github/copilot-instructions.md': 'See [CI](workflows/ci.yml#L3) and\n@../docs/style.md\n',
        '.github/workflows/ci.yml': '',
        'docs/style.md': 'No tabs.',
        'README.md': 'Read [the rules](.github/copilot-instructions.md).\n',
      },
      ['copilot', 'codex'],
    );
    expect(textOf('AGENTS.md')).toBe('See [CI](.github/workflows/ci.yml#L3) and\n@docs/style.md\n');
    expect(textOf('README.md')).toBe('Read [the rules](AGENTS.md).\n');
  });

  test("leaves no other program's link dangling", () => {
    const files = { 'CLAUDE.md': RULES, '.windsurfrules': { symlink: 'CLAUDE.md' } };
    expect(unified(files, BOTH).changes).toEqual({ 'AGENTS.md': '→ CLAUDE.md' });
  });

  test('leaves the file of a harness that was not named', () => {
    const { changes } = unified({ 'AGENTS.md': RULES, 'GEMINI.md': `${RULES}- Be brief.\n` }, BOTH);
    expect(changes).toEqual({ 'AGENTS.md': `${RULES}- Be brief.\n` });
  });

  test('has the harnesses named, where the files would no longer show them', () => {
    const { changes, again } = unified({ 'CLAUDE.md': RULES, '.codex/config.toml': '' });
    expect(changes['preamble.yaml']).toBe('harnesses: [codex, claude-code]\n');
    expect(again().changes).toEqual({});
  });
});

describe('what stays where it is', () => {
  test('a section for one agent', () => {
    const own = '## Claude Code\n\nUse plan mode.\n';
    const { changes, unsolved } = unified({ 'CLAUDE.md': `${RULES}\n${own}` }, BOTH);
    expect(changes).toEqual({ 'AGENTS.md': RULES, 'CLAUDE.md': `@AGENTS.md\n\n${own}` });
    expect(unsolved).toEqual(['CLAUDE.md own codex']);
  });

  test('what a file adds to the one that it imports', () => {
    const files = { 'AGENTS.md': RULES, 'CLAUDE.md': '@AGENTS.md\n\nUse plan mode.\n' };
    expect(unified(files, BOTH)).toMatchObject({ changes: {}, unsolved: ['CLAUDE.md own codex'] });
  });

  test('an import from the home, an ignored file, and the home', () => {
    const { changes } = unified(
      {
        'CLAUDE.md': `${RULES}\n@~/mine.md\n`,
        'GEMINI.md': 'Private.',
        '.gitignore': 'GEMINI.md',
        '~/mine.md': 'Private.',
        '~/.codex/AGENTS.md': RULES,
      },
      BOTH,
    );
    expect(changes).toEqual({ 'AGENTS.md': RULES, 'CLAUDE.md': '@AGENTS.md\n\n@~/mine.md\n' });
  });

  test('text whose only other place is ignored', () => {
    const { changes, unsolved } = unified({ 'CLAUDE.md': RULES, '.gitignore': 'AGENTS.md' }, BOTH);
    expect([changes, unsolved]).toEqual([{}, ['CLAUDE.md missing codex']]);
  });

  test('a file that is not UTF-8, or that another program generates', () => {
    const latin = Buffer.from('Caf\xe9.', 'latin1');
    expect(unified({ 'CLAUDE.md': latin }, BOTH).unsolved).toEqual(['CLAUDE.md left']);
    const generated = `<!-- Generated by a script. -->\n${RULES}`;
    const { changes } = unified({ 'AGENTS.md': generated, 'CLAUDE.md': generated }, BOTH);
    expect(changes).toEqual({});
  });

  test('text that would push a nested file past a budget', () => {
    const long = (word: string, lines: number) =>
      Array.from({ length: lines }, (_, index) => `- ${word} number ${index} holds.\n`).join('');
    const { textOf, unsolved } = unified(
      {
        'AGENTS.md': long('Rule', 500),
        'CLAUDE.md': long('Law', 500),
        'web/AGENTS.md': long('Web', 500),
      },
      BOTH,
    );
    expect(textOf('AGENTS.md')).toBe(long('Rule', 500));
    expect(unsolved).toContain('CLAUDE.md own codex');
  });

  test('all but the one file that is asked for', () => {
    const files = { 'CLAUDE.md': RULES, 'web/CLAUDE.md': 'Use React.\n' };
    const { changes } = unified(files, BOTH, { only: at('web/CLAUDE.md'), mayLink: false });
    expect(changes).toEqual({ 'web/AGENTS.md': 'Use React.\n', 'web/CLAUDE.md': '@AGENTS.md\n' });
  });
});

test('a nested file loses only whole sections to the file above', () => {
  const warning = '## Editing\n\nNever open an editor.\n';
  const shared = `## Landing\n\n${'Push each change before you stop. '.repeat(10).trim()}\n`;
  const own = `${warning}\nUse flags instead.\n`;
  const files = { 'AGENTS.md': `${warning}\n${shared}`, 'web/AGENTS.md': `${own}\n${shared}` };
  expect(unified(files, ['opencode']).changes).toEqual({ 'web/AGENTS.md': own });
});

test('AGENTS.md is not taken from a harness that is only assumed', () => {
  const { changes } = unified({ 'AGENTS.md': RULES, 'CLAUDE.md': `${RULES}- Be brief.\n` });
  expect(changes['AGENTS.md']).toBe(`${RULES}- Be brief.\n`);
});

test('a sentence that names a removed file is pointed out, and not reworded', () => {
  const text = 'Keep `CLAUDE.md` short, and ./CLAUDE.md tidy.\n';
  const { changes, notes } = unified({ 'CLAUDE.md': text }, BOTH);
  expect(changes['AGENTS.md']).toBe(text);
  expect(notes).toContain('AGENTS.md: It names CLAUDE.md, which is removed.');
});

test('the text stays in a file that another imports in a sentence', () => {
  const files = { 'AGENTS.md': RULES, 'CLAUDE.md': 'Read @AGENTS.md first.\n' };
  expect(unified(files, [...BOTH, 'copilot']).changes).toEqual({
    'CLAUDE.md': null,
    'AGENTS.md': `${RULES}\nRead @AGENTS.md first.\n`,
  });
});

test('two passages at one place are pointed out, however they are worded', () => {
  const text = (line: string) => `- Use pnpm.\n${line}\n- Sign commits.\n`;
  const files = {
    'AGENTS.md': text('- Indent with tabs.'),
    'CLAUDE.md': text('- Use two spaces.'),
  };
  expect(unified(files, BOTH).notes.join()).toMatch(/differ.*tabs.*two spaces.*It is removed/);
});

test('an agent that starts in a folder below still gets the instructions of the root', () => {
  const files = {
    'CLAUDE.md': RULES,
    'web/CLAUDE.md': '## Claude Code\n\nPlan.\n\n## Web\n\nUse React.\n',
  };
  const { assemble } = unified(files, BOTH);
  expect(textIn(assemble('claude-code', { cwd: 'web' }), 'instructions')).toContain('Use pnpm.');
});
