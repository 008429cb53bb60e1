import fs from 'node:fs';
import picomatch from 'picomatch';
import { expect, test } from 'vitest';
import { AGENT_DOCUMENTS, AGENT_FILES } from '../../client/src/documents';

const manifest = JSON.parse(fs.readFileSync('package.json', 'utf8'));
const menu = new RegExp(
  /=~ \/(.*)\/$/.exec(manifest.contributes.menus['explorer/context'][0].when)![1]!,
);
const activators = (manifest.activationEvents as string[]).flatMap(
  (event) => /^workspaceContains:(.*)/.exec(event)?.[1] ?? [],
);
const matches = (globs: string | string[], path: string) =>
  picomatch.isMatch(path, globs, { dot: true });
const reactionsTo = (path: string) => [
  matches(activators, path),
  matches(AGENT_FILES, path),
  menu.test(`/repo/${path}`),
  menu.test(`c:\\repo\\${path.replaceAll('/', '\\')}`),
];

test.each([
  'AGENTS.md',
  'web/AGENTS.override.md',
  'CLAUDE.local.md',
  'GEMINI.md',
  'SOUL.md',
  '.hermes.md',
  'any/where/SKILL.md',
  'trip.system.md',
  'preamble.yaml',
  'home/.dsh/cordis.patch.yml',
  '.claude/rules/api/errors.md',
])('%s activates the extension, starts the server and has the menu item', (path) => {
  expect(reactionsTo(path)).toEqual([true, true, true, true]);
});

test.each(['README.md', 'docs/rules/errors.md', 'MY-AGENTS.md'])('%s does none of it', (path) => {
  expect(reactionsTo(path)).toEqual([false, false, false, false]);
});

test.each([
  ['agents.md', true],
  ['a/Skill.MD', true],
  ['me/.qwenpaw/config.json', true],
  ['docs/profile.md', false],
])('opening %s starts the server: %s', (path, starts) => {
  const globs = AGENT_DOCUMENTS.map(({ pattern }) => pattern);
  expect(matches(globs, path)).toBe(starts);
});

test.each([
  'AGENTS.md',
  'CLAUDE.md',
  'preamble.yaml',
  'SKILL.md',
  '.github/copilot-instructions.md',
  '.agents/skills/tides/SKILL.md',
  '.dsh/skills/tides/SKILL.md',
  '.cursor/rules/api.mdc',
  'skills/tides/SKILL.md',
])('%s activates the extension without a search', (path) => {
  const plain = activators.filter((name) => !/[*?]/.test(name));
  expect(plain.some((name) => `${path}/`.startsWith(`${name}/`))).toBe(true);
});
