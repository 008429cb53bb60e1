import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { draftSkill } from '../../server/src/analysis';
import { HARNESSES } from '../../server/src/harnesses';
import { at, memoryWorkspace, skill } from '../support/workspace';

function draft(name: string, trigger: string, files = {}, harnesses?: string[]) {
  const result = draftSkill(memoryWorkspace(files, { harnesses }).project, name, trigger);
  if (result.fault !== undefined) throw new Error(result.fault);
  return result;
}

test.each(HARNESSES.map(({ id }) => id).filter((id) => id !== 'qwenpaw'))(
  '%s lists a new skill in every place that is offered',
  (id) => {
    const { text, places } = draft('no', 'The user asks: "#1 tide?"', {}, [id]);
    for (const { path } of places) {
      const { project, findings } = memoryWorkspace({ [path]: text }, { harnesses: [id] });
      expect(project.fates(path).map(({ part }) => part.status)).toContain('loaded');
      expect(findings(path)).toEqual([]);
    }
  },
);

test('the first place is in the project, where most harnesses look', () => {
  expect(draft('tides', 'Use when asked.').places[0]).toMatchObject({
    path: at('.agents/skills/tides/SKILL.md'),
    harnesses: 'dsh and Codex',
  });
});

test.each([
  ['Use when asked for tides.', 'Use when asked for tides.'],
  ['Reading tide charts', 'Use when reading tide charts.'],
  ['PDF forms', 'Use for PDF forms.'],
  ['Reads charts. Use when asked for tides.', 'Use when asked for tides. Reads charts.'],
  ['Cuando pidan las mareas', 'Cuando pidan las mareas'],
  ['合并文件', '如果涉及合并文件，使用此技能。'],
])('the trigger %j opens the description', (typed, description) => {
  expect(parse(draft('tides', typed).text.split('---')[1]!)).toEqual({
    name: 'tides',
    description,
  });
});

test('a bad name, a taken name and an endless trigger are refused', () => {
  expect(() => draft('../Tides', 'x')).toThrow('single hyphens');
  expect(() => draft('tides', 'x', { '~/.dsh/skills/other/SKILL.md': skill('tides') })).toThrow(
    'already',
  );
  expect(() => draft('tides', 'x '.repeat(300))).toThrow('500');
});
