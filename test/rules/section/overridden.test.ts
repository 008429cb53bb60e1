import { expect, test } from 'vitest';
import { at } from '../../support/workspace';
import { checkPrompt } from '../inputs';

const TONE = '<!-- section: tone -->\nCalm.\n';

test('an override in one scope is no finding', () => {
  expect(
    checkPrompt('scopes: {night: }', `${TONE}<!-- section: tone scope=night -->\nQuiet.\n`).found,
  ).toEqual([]);
});

test('a section that is never sent links to its winner', () => {
  expect(checkPrompt('include: [base.md]', TONE, { 'base.md': TONE }).all).toMatchObject([
    {
      rule: 'section/overridden',
      severity: 'info',
      at: { path: at('base.md') },
      related: [{ at: { path: at('a.system.md') } }],
    },
  ]);
});
