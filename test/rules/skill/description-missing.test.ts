import { expect, test } from 'vitest';
import { check, TIDES, withFields } from '../check';
import { CLAUDE } from '../inputs';

test.each(['name: tides', 'name: tides\ndescription:', 'name: tides\ndescription: [a]'])(
  '%j has no description',
  (text) => {
    const { all } = check({ [TIDES]: withFields(text) });
    expect(all).toMatchObject([
      { rule: 'skill/description-missing', severity: 'error', harnesses: ['dsh', 'codex'] },
    ]);
    expect(check({ [CLAUDE]: withFields(text) }).all).toMatchObject([
      { rule: 'skill/description-missing', severity: 'warning' },
    ]);
  },
);
