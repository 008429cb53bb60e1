// A case holds each message on its own. What sets two apart is held here.
import { expect, test } from 'vitest';
import { recordedCases, renderInMemory } from '../support/cases';

test('Copilot CLI opens what each read adds with a line break', () => {
  const { probe } = recordedCases().find(({ title }) => title === 'copilot/two-reads.json')!;
  const later: string = renderInMemory(probe).channels['later'];
  const messages = later.split(/(?:^|\n)\n(?=<system_reminder>)/);
  expect(messages.map((each) => each.match(/m\dq/g))).toEqual([null, ['m3q', 'm1q'], ['m2q']]);
});
