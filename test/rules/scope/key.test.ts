import { expect, test } from 'vitest';
import { check, withFields } from '../check';
import { checkScope } from '../inputs';

test('`globs` becomes `paths`', () => {
  expect(checkScope('globs: src/**').fix('scope/key').text).toBe(withFields('paths: src/**'));
});

const MDC = '.cursor/rules/python.mdc';
const SKILL = 'name: tides\ndescription: Use for tides.';

test.each([
  ['cursor', MDC, 'paths: "**/*.py"', 'globs: "**/*.py"'],
  ['cursor', MDC, 'description: Python\napplyTo: "**/*.py"', 'globs: "**/*.py"'],
  ['cursor', MDC, 'description:\nglobs:\nalwaysApply: false', 'alwaysApply: true'],
  ['claude-code', '.claude/skills/tides/SKILL.md', `${SKILL}\nglobs: "*.py"`, 'paths: "*.py"'],
  ['qwen-code', '.qwen/skills/tides/SKILL.md', `${SKILL}\nglobs: ["*.py"]`, 'paths: ["*.py"]'],
])('%s: %s with %j', (harness, path, fields, mended) => {
  const { text, left } = check({ [path]: withFields(fields), 'a.py': '' }, [harness]).fix(
    'scope/key',
  );
  expect(text).toContain(mended);
  expect(left).toEqual([]);
});

test.each([
  'description: Python',
  'globs: "*.py"\npaths: "*.py"',
  'alwaysApply: true\npaths: "*.py"',
])('Cursor has a way to choose a rule with %j', (fields) => {
  expect(check({ [MDC]: withFields(fields), 'a.py': '' }, ['cursor']).found).toEqual([]);
});
