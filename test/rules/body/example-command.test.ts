import { expect, test } from 'vitest';
import { checkBody } from '../inputs';

test('a command is reported only as an example', () => {
  expect(checkBody('Status: !`git status`').found).toEqual([]);
  const shown = checkBody('```markdown\nStatus: !`git status`\n```\n');
  expect(shown.fix('body/example-command').left).toEqual([]);
});
