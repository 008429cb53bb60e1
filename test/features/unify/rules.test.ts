import { describe, expect, test } from 'vitest';
import { unified } from '../../support/unified';

const RULE = '.claude/rules/api.md';
const MDC = '.cursor/rules/api.mdc';
const OWN = '.github/instructions/api.instructions.md';
const BODY = '- Check each input.\n';
const rule = (header: string, body = BODY) => `---\n${header}\n---\n${body}`;
const PATHS = 'paths:\n  - "src/**/*.{ts,tsx}"\n  - "api/**"';
const GLOBS = 'globs: src/**/*.{ts,tsx},api/**\nalwaysApply: false';

describe('a scoped rule', () => {
  test('moves to a folder that all read, with its scope translated', () => {
    const files = { [OWN]: rule('description: API\napplyTo: "src/**/*.{ts,tsx}, api/**"') };
    expect(unified(files, ['claude-code', 'copilot']).changes).toEqual({
      [OWN]: null,
      [RULE]: rule(`description: API\n${PATHS}`),
    });
  });

  test('is linked, with the fields of both harnesses', () => {
    expect(unified({ [RULE]: rule(PATHS) }, ['claude-code', 'cursor']).changes).toEqual({
      [RULE]: rule(`${PATHS}\n${GLOBS}`),
      [MDC]: `→ ../../${RULE}`,
    });
  });

  test('is a pointer for a harness without rules, which stays a loss', () => {
    const { changes, unsolved, figures, again } = unified(
      { [RULE]: rule(PATHS), 'AGENTS.md': 'Use pnpm.' },
      ['claude-code', 'codex'],
    );
    expect(changes['AGENTS.md']).toMatch(
      /^Use pnpm.\n\n#.*\n\n- .*`api\/\*\*`.*`.claude\/rules\/api.md`.\n$/,
    );
    expect(unsolved).toEqual([`${RULE} pointer codex`]);
    expect(figures[0]?.after.losses).toBe(1);
    expect(again().changes).toEqual({});
  });

  test('is merged with its mirror, so that it arrives once', () => {
    const files = {
      [RULE]: rule('paths: api/**'),
      [OWN]: rule('applyTo: api/**', `${BODY}- Log.\n`),
    };
    expect(unified(files, ['claude-code', 'copilot']).changes).toEqual({
      [OWN]: null,
      [RULE]: rule('paths: api/**', `${BODY}- Log.\n`),
    });
  });

  test('takes another name where another rule has its own', () => {
    const files = { [RULE]: rule('paths: web/**', 'Use React.\n'), [OWN]: rule('applyTo: api/**') };
    expect(Object.keys(unified(files, ['claude-code', 'copilot']).changes)).toEqual([
      OWN,
      '.claude/rules/api-2.md',
    ]);
  });

  test.each([
    ['two scopes', { [RULE]: rule('paths: api/**'), [MDC]: rule('globs: src/**') }],
    ['a field that is not read', { [RULE]: rule('globs: api/**') }],
    ['only a description', { [MDC]: rule('description: For the API') }],
  ])('is left, and listed, where it has %s', (_, files) => {
    const { changes, unsolved } = unified(files, ['claude-code', 'cursor', 'codex']);
    expect([changes, unsolved]).toEqual([
      {},
      expect.arrayContaining([expect.stringMatching(/ left$/)]),
    ]);
  });
});

test('a rule without a scope joins the instructions for a harness without rules', () => {
  const files = {
    'AGENTS.md': '# Never\n\n- Force a push.\n',
    [MDC]: rule('description: Inputs\nalwaysApply: true'),
  };
  expect(unified(files, ['cursor', 'codex']).changes).toEqual({
    [MDC]: null,
    'AGENTS.md': `# Never\n\n- Force a push.\n\n## Inputs\n\n${BODY}`,
  });
});

describe('a generated copy', () => {
  const start = () =>
    unified({ [RULE]: rule(PATHS) }, ['claude-code', 'cursor'], { mayLink: false });

  test('says where it comes from', () => {
    expect(start().changes).toEqual({
      [MDC]: expect.stringMatching(
        /^---\nglobs: src.*\n.*\n---\n<!-- .* from ..\/..\/.claude\/rules\/api.md.*\n- Check/,
      ),
    });
  });

  test('follows its source, and its scope', () => {
    const { write, again } = start();
    write(RULE, rule('paths: lib/**', 'Log.\n'));
    expect(again().changes).toEqual({
      [MDC]: expect.stringMatching(/globs: lib\/\*\*\n[^]*-->\nLog.\n$/),
    });
  });

  test('gives its source what was added to it', () => {
    const { write, again, textOf } = start();
    write(MDC, `${textOf(MDC)}- Log.\n`);
    expect(again().changes[RULE]).toBe(rule(PATHS, `${BODY}- Log.\n`));
    expect(again().changes).toEqual({});
  });
});

test('a linked rule keeps its scope, and its pointer goes to no harness that has rules', () => {
  const files = { [MDC]: rule('globs: api/**'), 'CLAUDE.local.md': 'Mine.' };
  expect(unified(files, ['claude-code', 'cursor', 'codex']).changes).toEqual({
    [RULE]: rule('paths:\n  - "api/**"\nglobs: api/**\nalwaysApply: false'),
    [MDC]: `→ ../../${RULE}`,
    'AGENTS.md': expect.stringContaining(RULE),
  });
});

test('a folder that git ignores is given as the reason', () => {
  const files = { [MDC]: rule('globs: api/**'), '.gitignore': '.claude' };
  const { plan } = unified(files, ['claude-code', 'cursor']);
  expect(String(plan.unsolved[0]?.message)).toContain('`.claude/rules/*`');
});

test('a nested rule that one harness cannot scope settles in one run', () => {
  const files = { 'docs/.cursor/rules/api.mdc': rule('globs: *.mdx') };
  const { unsolved, again } = unified(files, ['claude-code', 'copilot', 'cursor']);
  expect(unsolved.join()).not.toContain('early');
  expect(again().changes).toEqual({});
});
