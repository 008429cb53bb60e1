import { expect, test } from 'vitest';
import { inWords } from '../../support/in-words';
import { memoryWorkspace } from '../../support/workspace';
import { check } from '../check';

test('it names the nearest key', () => {
  const result = check({ 'preamble.yaml': 'harneses: [dsh]\n' });
  expect(result.fix('config/invalid')).toMatchObject({ text: 'harnesses: [dsh]\n', left: [] });
});

test('a glob that could never be matched in time is refused', () => {
  const { project } = memoryWorkspace({ 'preamble.yaml': `ignore: ['${'*a'.repeat(12)}b']` });
  expect(project.config.causes.map(inWords)).toMatchObject([
    { reason: expect.stringContaining('wildcards') },
  ]);
});
