import { expect, test } from 'vitest';
import { recordOf } from '../../server/src/engine';
import { draftSkill } from '../../server/src/features/editing/new-skill';
import { HARNESSES } from '../../server/src/harnesses';
import { at, memoryWorkspace, skill } from '../support/workspace';

function draft(name: string, files = {}, harnesses?: string[]) {
  const result = draftSkill(memoryWorkspace(files, { harnesses }).project, name);
  if (result.fault !== undefined) throw new Error(result.fault);
  return result;
}

test.each(HARNESSES.map(({ id }) => id).filter((id) => id !== 'qwenpaw'))(
  '%s lists a new skill in every place that is offered',
  (id) => {
    const { text, places } = draft('no', {}, [id]);
    for (const { path } of places) {
      const { project, findings } = memoryWorkspace({ [path]: text }, { harnesses: [id] });
      expect(recordOf(project, path).fates.map(({ part }) => part.status)).toContain('loaded');
      expect(findings(path)).toEqual([]);
    }
  },
);

test('the first place is in the project, where most harnesses look', () => {
  expect(draft('tides').places[0]).toMatchObject({
    path: at('.agents/skills/tides/SKILL.md'),
    harnesses: 'dsh and Codex',
  });
});

test('the description is left for its author to finish', () => {
  expect(draft('tides').text).toBe('---\nname: tides\ndescription: Use when …\n---\n\n# tides\n\n');
});

test('without git, no folder above the project is offered', () => {
  const { project } = memoryWorkspace({}, { harnesses: ['claude-code'], git: false });
  expect(draftSkill(project, 'tides')).toMatchObject({
    places: [{ label: '.claude/skills' }, { label: '~/.claude/skills' }],
  });
});

test('a bad name and a taken name are refused', () => {
  expect(() => draft('../Tides')).toThrow('single hyphens');
  expect(() => draft('tides', { '~/.dsh/skills/other/SKILL.md': skill('tides') })).toThrow(
    'already',
  );
});
