import { describe, expect, test } from 'vitest';
import { skill } from '../../support/workspace';
import { check } from '../check';
import { checkAfter } from '../history';

const PACKAGE = { 'package.json': '{"scripts":{"test":"x"}}' };

test.each([
  ['npm run tset', PACKAGE],
  ['make tset', { Makefile: 'test:\n\tx\n' }],
])('`%s` gets the nearest name', (command, others) => {
  const text = `Run \`${command}\`.`;
  const result = check({ 'AGENTS.md': text, ...others });
  expect(result.found).toEqual(['reference/script warning [dsh,codex] «tset»']);
  expect(result.fix('reference/script')).toMatchObject({
    text: text.replace('tset', 'test'),
    left: [],
  });
});

test.each([
  ['npm run test', PACKAGE],
  ['npm run e2e', { 'package.json': '{}', 'web/package.json': '{"scripts":{"e2e":"x"}}' }],
  ['npm run tset', {}],
  ['make docs', { Makefile: 'test:\n\tx\n%:\n\ty\n' }],
  ['make docs', { Makefile: 'include more.mk\ntest:\n\tx\n', 'more.mk': 'docs:\n\ty\n' }],
])('`%s` may work beside %j', (command, others) => {
  expect(check({ 'AGENTS.md': `Run \`${command}\`.`, ...others }).found).toEqual([]);
});

describe('in a workspace', () => {
  const WORKSPACE = {
    'package.json': '{"scripts":{"analyze":"x"}}',
    'apps/web/package.json': JSON.stringify({
      name: '@sea/web',
      scripts: { build: 'x' },
      devDependencies: { vitest: '3', '@next/bundle-analyzer': '1' },
    }),
  };
  const found = (text: string) => check({ 'AGENTS.md': text, ...WORKSPACE }, ['codex']).found;

  test.each([
    ['pnpm --filter web analyze', 'analyze'],
    ['pnpm --filter="@sea/web" run analyze', 'analyze'],
    ['CI=1 pnpm -F ./apps/web analyze --all', 'analyze'],
    ['pnpm -C apps/web analyze', 'analyze'],
    ['yarn workspace @sea/web analyze', 'analyze'],
    ['bun --filter @sea/web analyze', 'analyze'],
    ['npm run analyze --workspace=apps/web', 'analyze'],
    ['npm test -w @sea/web', 'test'],
    ['pnpm --filter site build', 'site'],
    ['yarn workspace @sea/site add left-pad', '@sea/site'],
  ])('`%s` is reported', (command, word) => {
    expect(found(`To create a report, run \`${command}\`.`)).toEqual([
      `reference/script warning [codex] «${word}»`,
    ]);
  });

  test.each([
    'pnpm --filter web build',
    'pnpm --filter web add left-pad',
    'pnpm --filter web vitest run',
    'pnpm --filter web... analyze',
    'pnpm --filter <name> analyze',
    'pnpm --filter my-app analyze',
    'pnpm prettier --check',
    'bun test',
  ])('`%s` may work', (command) => expect(found(`Run \`${command}\`.`)).toEqual([]));
});

test('without `run`, a word is a script if the manifest once had it', () => {
  const now = { ...PACKAGE, 'AGENTS.md': 'Run `pnpm lint` and `pnpm knip`.' };
  expect(checkAfter({ 'package.json': '{"scripts":{"lint":"x"}}' }, now).marked).toEqual([
    'reference/script «lint»',
  ]);
});

test('a just recipe is checked', () => {
  const justfile = 'alias t := test\n@test *args:\n  x\n';
  const result = check({ 'AGENTS.md': 'Run `just t`, `just test -q` and `just docs`.', justfile });
  expect(result.textAt(result.only('reference/script').at)).toBe('docs');
});

describe('a skill that says `npm run build`', () => {
  const text = `${skill('tides')}Run \`npm run build\`.`;
  const rules = (entries: object) => check({ ...PACKAGE, ...entries }, ['claude-code']).rules;

  test.each([
    { '.claude/skills': { symlink: '../skills' } },
    { '.claude/skills/tides': { symlink: '../../skills/tides' } },
    {
      '.claude/skills/tides': { symlink: '../../skills/tides' },
      '.claude/skills/own/SKILL.md': skill('own', 'Use when mooring.'),
    },
  ])("is about its user's project if it is published, also with %j", (links) => {
    expect(rules({ 'skills/tides/SKILL.md': text, ...links })).toEqual([]);
  });

  test('is about this one if it lies in a hidden folder', () => {
    const link = { '.claude/skills': { symlink: '../.agents/skills' } };
    expect(rules({ '.agents/skills/tides/SKILL.md': text, ...link })).toEqual(['reference/script']);
  });
});
