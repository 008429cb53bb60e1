import { expect, test } from 'vitest';
import { withTriggerFirst } from '../../../server/src/syntax/triggers';

test.each([
  ['Prints tides. Use when sailing.', 'Use when sailing. Prints tides.'],
  ['Prints tides. Use when sailing', 'Use when sailing. Prints tides.'],
  ['Prints tides; use when sailing.', 'Use when sailing. Prints tides.'],
  [
    'Prints tides. Use when sailing. Also use when fishing. Needs a harbour.',
    'Use when sailing. Also use when fishing. Prints tides. Needs a harbour.',
  ],
  ['Prints tides.\nUse when sailing.\n', 'Use when sailing.\nPrints tides.\n'],
  ['Prints tides.\r\nUse when sailing.', 'Use when sailing.\r\nPrints tides.'],
  [
    'Prints tides.\nUse when:\n- sailing\n- fishing',
    'Use when:\n- sailing\n- fishing\nPrints tides.',
  ],
  ['查询潮汐。当用户提到出海时使用。需要港口名。', '当用户提到出海时使用。查询潮汐。需要港口名。'],
  [
    'Prints tides when the user asks. Needs a port.',
    'Use when the user asks. Prints tides. Needs a port.',
  ],
  ['A tide table that should be used when sailing.', 'Use when sailing. A tide table.'],
  ['Guidance on tides when planning a passage', 'Use when planning a passage. Guidance on tides.'],
  ['Steps: 1) Read, 2) Print. Use when sailing.', 'Use when sailing. Steps: 1) Read, 2) Print.'],
  ['查询潮汐，离港前使用', '离港前使用。查询潮汐。'],
  ['Tide Chart 使用指南。當需要候潮時使用。', '當需要候潮時使用。Tide Chart 使用指南。'],
])('moves the trigger of %j', (before, after) => expect(withTriggerFirst(before)).toBe(after));

test.each([
  'Use when sailing. Prints tides.',
  'Prints tides.',
  'Retries the download when loading fails.',
  'Explains what to do when the user is lost.',
  'Prints tides only when the user asks.',
  'Prints tides when the user asks, then saves them.',
  'Prints tides. Use this template when adding ports.',
  'Prints tides (use when sailing).',
  'Génère des tables de marées. Use when sailing.',
])('offers nothing for %j', (description) => expect(withTriggerFirst(description)).toBeUndefined());
