import { expect, test } from 'vitest';
import { laterDifferences, marksOf } from '../../scripts/record/later';

const probe = {
  harness: 'claude-code',
  cwd: 'repo',
  args: ['--invoke', 'tides'],
  files: { 'repo/.claude/skills/tides/SKILL.md': 'Read the first gauge.\nRead the last gauge.\n' },
};
const differences = (sent: string, later: string) =>
  laterDifferences(probe, { messages: [{ content: sent }] }, { later });

test('a step is compared though the probe has no marks', () => {
  expect(marksOf(probe)).toHaveLength(2);
  expect(differences('Permission check failed', 'Read the first gauge.')).toContain(
    'only render sends Read the first gauge.',
  );
  expect(
    differences('Read the first gauge.\nRead the last gauge.', 'Read the first gauge.'),
  ).toEqual(['only the harness sends Read the last gauge.']);
  expect(differences('Read the first gauge.', 'Read the first gauge.')).toEqual([]);
});

test('the lines of a file that is read are no marks, nor any without a step', () => {
  expect(marksOf({ ...probe, args: ['--read', '.claude/skills/tides/SKILL.md'] })).toEqual([]);
  expect(marksOf({ ...probe, args: [] })).toEqual([]);
});
