import { expect, test } from 'vitest';
import { filesUnder } from '../../../server/src/engine';
import { sharedFindingsOf } from '../../../server/src/features/check/sharing';
import { memoryWorkspace, ROOT, skill } from '../../support/workspace';

test('what is shared is the same whichever harnesses have a home here', () => {
  const project = {
    '.agents/skills/tides/SKILL.md': skill('tides', undefined, 'userInvocable: false\n'),
  };
  const shared = (home: Record<string, null>) => {
    const { workspace } = memoryWorkspace({ ...project, ...home });
    return sharedFindingsOf(filesUnder(workspace, [ROOT])).findings.map(({ message }) => message);
  };
  expect(shared({}).join()).toContain('dsh');
  expect(shared({ '~/.codex': null })).toEqual(shared({}));
});
