import { afterEach, expect, test, vi } from 'vitest';
import { findingsOf } from '../../server/src/features/check/findings';
import { RULES } from '../../server/src/rules';
import { at, memoryWorkspace, skill } from '../support/workspace';
import { TIDES } from './check';

afterEach(() => vi.restoreAllMocks());

test.each([
  ['skill/catalog-budget', 'project', ['skill/name-folder']],
  ['skill/yaml', 'file', ['skill/trigger-missing']],
] as const)('a crash of %s is said, and hides no other rule', (id, scope, others) => {
  const rule = RULES.find((each) => each.id === id)!;
  vi.spyOn(rule, 'check').mockImplementation(() => {
    throw new Error('out of ink');
  });
  const { project } = memoryWorkspace({ [TIDES]: skill('ebbs', 'Reads tide tables.') });
  const [crash, ...rest] = findingsOf(project, at(TIDES), scope);
  expect(crash).toMatchObject({ severity: 'error', message: expect.stringContaining(id) });
  expect(crash!.message).toContain('out of ink');
  expect(rest.map((each) => each.rule)).toEqual(others);
  expect(findingsOf(project, at(TIDES)).map((each) => each.rule)).toContain('skill/name-folder');
});
