import { expect, test } from 'vitest';
import { check } from '../check';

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
