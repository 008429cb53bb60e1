import { expect, test } from 'vitest';
import { unified } from '../../support/unified';
import { at, skill } from '../../support/workspace';

const BOTH = ['claude-code', 'codex'];
const tides = (root: string, text = skill('tides')) => ({
  [`${root}/skills/tides/SKILL.md`]: text,
  [`${root}/skills/tides/bin/run.sh`]: '#!/bin/sh\n',
});

test('skills move to a folder that all read, with their files and the paths that name them', () => {
  const files = { ...tides('.github'), 'AGENTS.md': 'Run `.github/skills/tides/bin/run.sh`.\n' };
  expect(unified(files, ['copilot', 'codex']).changes).toEqual({
    '.github/skills/tides/SKILL.md': null,
    '.github/skills/tides/bin/run.sh': null,
    ...tides('.agents'),
    'AGENTS.md': 'Run `.agents/skills/tides/bin/run.sh`.\n',
  });
});

test('one link serves a whole folder', () => {
  expect(unified(tides('.claude'), BOTH).changes).toEqual({
    '.agents/skills': '→ ../.claude/skills',
  });
});

test('each skill has its own link where the folder holds a private one', () => {
  const files = {
    ...tides('.claude'),
    '.claude/skills/mine/SKILL.md': skill('mine'),
    '.gitignore': 'mine/',
  };
  expect(unified(files, BOTH).changes).toEqual({
    '.agents/skills/tides': '→ ../../.claude/skills/tides',
  });
});

test('two copies become one, with the passages and files of both', () => {
  const { textOf, files } = unified(
    {
      ...tides('.agents'),
      ...tides('.claude', `${skill('tides')}Then rest.\n`),
      '.claude/skills/tides/a.txt': 'A',
    },
    BOTH,
  );
  expect(files.realPath(at('.claude/skills/tides'))).toBe(
    files.realPath(at('.agents/skills/tides')),
  );
  expect(textOf('.agents/skills/tides/SKILL.md')).toMatch(/Steps.\s+Then rest.\n$/);
  expect(textOf('.agents/skills/tides/a.txt')).toBe('A');
});

test.each([
  ['descriptions', tides('.claude', skill('tides', 'Use when asked for berths.'))],
  ['scripts', { ...tides('.claude'), '.claude/skills/tides/bin/run.sh': 'other' }],
])('two of one name are left where their %s differ', (_, other) => {
  const { changes, unsolved } = unified({ ...tides('.agents'), ...other }, BOTH);
  expect([changes, unsolved]).toEqual([
    {},
    ['.agents', '.claude'].map((root) => `${root}/skills/tides/SKILL.md left`),
  ]);
});

test('a copy has the files that a clone has, and follows them', () => {
  const files = {
    ...tides('.claude'),
    '.claude/skills/tides/.env': 'KEY=1',
    '.claude/skills/tides/out': { symlink: '../../../../home/me/key' },
    '~/key': 'KEY=2',
    '.gitignore': '.env',
  };
  const { changes, write, again } = unified(files, BOTH, { mayLink: false });
  expect(Object.keys(changes)).toEqual(Object.keys(tides('.agents')));
  write('.claude/skills/tides/bin/run.sh', 'new');
  expect(again().changes['.agents/skills/tides/bin/run.sh']).toBe('new');
  expect(again().changes).toEqual({});
});

test('one that a harness rejects is listed with the reason', () => {
  const { plan } = unified({ '.agents/skills/a/SKILL.md': '---\nname: a\n---\n' }, ['codex']);
  expect(plan.changes).toEqual([]);
  expect(String(plan.unsolved[0]?.message)).toMatch(/^Codex will not get.*description/);
});

test('one skill can be planned for alone', () => {
  const files = { ...tides('.claude'), '.claude/skills/a/SKILL.md': skill('a') };
  const { changes } = unified(files, BOTH, {
    mayLink: false,
    only: at('.claude/skills/a/SKILL.md'),
  });
  expect(Object.keys(changes)).toEqual(['.agents/skills/a/SKILL.md']);
});
