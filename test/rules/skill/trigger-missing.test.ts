import { expect, test } from 'vitest';
import { skill } from '../../support/workspace';
import { check, TIDES } from '../check';
import { checkDescription, CLAUDE } from '../inputs';

const WHAT = 'Reads tide tables.';

test('other languages and skills that only a person invokes are left alone', () => {
  expect(
    checkDescription('Liest die Gezeitentafeln für alle Häfen und zeigt sie an.').found,
  ).toEqual([]);
  expect(checkDescription(WHAT, undefined, 'disable-model-invocation: true\n').found).toEqual([]);
});

test('`when_to_use` counts only where it is sent', () => {
  const text = skill('tides', WHAT, 'when_to_use: When asked for tide times.\n');
  expect(check({ [CLAUDE]: text }).found).toEqual([]);
  expect(check({ [TIDES]: text }).rules).toEqual(['skill/trigger-missing']);
});
