import { expect, test } from 'vitest';
import { skill } from '../../support/workspace';
import { checkDescription } from '../inputs';

test('the swallowed text is marked, and quoting brings it back', () => {
  const result = checkDescription('Use to triage bug #12 and its kin');
  expect(result.found).toEqual(['skill/description-comment warning [dsh,codex] «#12 and its kin»']);
  expect(result.fix('skill/description-comment')).toMatchObject({
    text: skill('tides', '"Use to triage bug #12 and its kin"'),
    left: [],
  });
});

test.each([
  'Use for C# code.',
  '"Use for bug #12"',
  'Use for tides. # kept short',
  '|\n  Use for bug #12',
])('%j loses nothing', (value) => expect(checkDescription(value).found).toEqual([]));
