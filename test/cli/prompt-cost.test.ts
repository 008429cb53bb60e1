import { expect, test } from 'vitest';
import { promptCostOf } from '../../server/src/features/cost/prompt';
import { promptRenderer } from '../../server/src/prompt';
import { sandbox } from '../support/sandbox';
import { at, memoryWorkspace } from '../support/workspace';

const PROMPT = `---
variables: { user: , tone: calm, notes: }
scopes: { night: , quiet: }
---
<!-- section: role -->
Be <<tone>>.

<!-- section: who -->
Hello <<user>>, and welcome.

<!-- section: who scope=night -->
Sleep.

<!-- section: who scope=quiet when=notes -->
Hush.
`;

test('--json gives each scope with its sections and its fixed start', () => {
  const box = sandbox({ 'a.system.md': PROMPT });
  const { status, stdout } = box.run(['cost', 'a.system.md', '--json']);
  const [cost, ...others] = JSON.parse(stdout).harnesses;
  expect([status, others]).toEqual([0, []]);
  expect(cost).toMatchObject({
    harness: 'prompt',
    bytes: 36,
    parts: [
      { name: 'role', path: box.at('a.system.md'), bytes: 8, tokens: 3 },
      { name: 'who', bytes: 28 },
    ],
    unfilled: ['user'],
    errors: [],
  });
  expect(cost.scopes).toMatchObject([
    { scope: '', later: [], fixedStart: { bytes: 14, until: { variable: 'user', line: 9 } } },
    { scope: 'night', bytes: 14, fixedStart: { bytes: 14 } },
    {
      scope: 'quiet',
      later: [{ name: 'who', bytes: 5 }],
      fixedStart: { bytes: 8, until: { variable: 'notes' } },
    },
  ]);
  expect(cost.scopes[1].fixedStart).not.toHaveProperty('until');
});

test.each([
  ['a', 'b complete when=on', { bytes: 0, until: { variable: 'on' } }],
  ['a complete', 'b when=on', { bytes: 3, until: undefined }],
])('with the sections `%s` and `%s`, the fixed start is %j', (first, second, fixedStart) => {
  const text = `---\nvariables: {on: }\n---\n<!-- section: ${first} -->\nOne\n<!-- section: ${second} -->\nTwo`;
  const { project } = memoryWorkspace({ 'a.system.md': text });
  const [cost] = promptCostOf(
    project.session(promptRenderer, { options: { file: at('a.system.md') } }),
  );
  expect(cost.fixedStart).toMatchObject(fixedStart);
});

test('the text says where the fixed start ends, and what was not counted', () => {
  const { stdout } = sandbox({ 'a.system.md': PROMPT }).run(['cost', 'a.system.md']);
  expect(stdout).toMatch(/same in every request, up to .user. at a\.system\.md:9/);
  expect(stdout).toMatch(/Not counted: the value of .user/);
  expect(stdout).toMatch(/Scope night.*\n.*All of it is the same/);
});

test('a broken prompt fails, and a harness cannot be asked with a file', () => {
  const { run } = sandbox({ 'a.system.md': 'Hello <<who>>.' });
  expect(run(['cost', 'a.system.md'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('cannot be rendered'),
  });
  expect(run(['cost', 'a.system.md', '--harness', 'codex']).status).toBe(2);
});
