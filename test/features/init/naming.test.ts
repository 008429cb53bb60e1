import { expect, test } from 'vitest';
import { agentChoicesOf, naming } from '../../../server/src/features/init';
import { applyEdits } from '../../../server/src/model/edits';
import { memoryWorkspace } from '../../support/workspace';

test.each([
  ['# Ours\r\nignore: [a]', '# Ours\r\nignore: [a]\r\nharnesses: [codex, gemini]\r\n'],
  [
    'harnesses: dsh # for now\nignore: [a]\n',
    'harnesses: [codex, gemini] # for now\nignore: [a]\n',
  ],
  [
    'harnesses:\n  - dsh\n\n# Why\nignore: [a]\n',
    'harnesses: [codex, gemini]\n\n# Why\nignore: [a]\n',
  ],
  ['harnesses:\nignore: [a]\n', 'harnesses: [codex, gemini]\nignore: [a]\n'],
  ['harnesses:\n  - gemini\n  - codex\n', 'harnesses:\n  - gemini\n  - codex\n'],
])('naming the harnesses changes only that value in %j', (before, after) => {
  const { project } = memoryWorkspace({ 'preamble.yaml': before });
  expect(applyEdits(before, naming(project, ['codex', 'gemini'])!)).toBe(after);
});

test('a harness that the config leaves out is shown with its evidence, and not proposed', () => {
  const { project } = memoryWorkspace({ 'preamble.yaml': 'harnesses: [codex]', 'GEMINI.md': 'a' });
  expect(agentChoicesOf(project).filter(({ reason }) => reason)).toMatchObject([
    { id: 'codex', reason: 'It is named in preamble.yaml.', isProposed: true },
    { id: 'gemini', reason: 'The project has GEMINI.md.', isProposed: false },
  ]);
});
