import { expect, test } from 'vitest';
import { check } from '../check';
import { patch } from '../inputs';

const inRelease = (version: string) =>
  check(
    {
      ...patch('You are a guide.'),
      'preamble.yaml': `dsh: {profile: headless}\nreleases: {dsh: ${version}}`,
    },
    ['dsh'],
  );

test('a key that the release in use has dropped is an error, and is rewritten', () => {
  const result = inRelease('0.2.0');
  expect(result.found).toEqual(['harness/upgrade error [dsh] «persona»']);
  expect(result.fix('harness/upgrade')).toMatchObject({
    text: expect.stringContaining('    personaPrefix: You are a guide.\n'),
    left: [],
  });
});

test('it is advice while the older release applies', () => {
  const { found } = check(patch('You are a guide.'), ['dsh'], { options: { profile: 'headless' } });
  expect(found).toEqual(['harness/upgrade info [dsh] «persona»']);
});
