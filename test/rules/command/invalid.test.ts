import { expect, test } from 'vitest';
import { check } from '../check';

const SHIP = '.gemini/commands/ship.toml';

test('a command without a prompt is dropped', () => {
  const result = check({ [SHIP]: 'text = "Ship it."\n' });
  expect(result.found).toEqual(['command/invalid error [gemini] «text = "Ship it."»']);
  expect(result.only('command/invalid').message).toContain('it has no `prompt`.');
});

test('bad syntax is marked on its own line', () => {
  const first = 'description = "Ships."\n';
  const { at, severity } = check({ [SHIP]: `${first}prompt = Ship it.\n` }).only('command/invalid');
  expect(severity).toBe('error');
  expect(at.start).toBeGreaterThanOrEqual(first.length);
});

test.each(['prompt = "Ship it."', 'description = "Ships."\r\nprompt = """\r\nShip it.\r\n"""\r\n'])(
  '%j is a command',
  (text) => {
    expect(check({ [SHIP]: text }).found).toEqual([]);
  },
);
