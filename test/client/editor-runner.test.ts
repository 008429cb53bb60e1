import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

test('the editor tests fail when there is no browser', () => {
  const { status, stderr } = spawnSync(
    process.execPath,
    ['--import', 'tsx', 'test/editor/run.ts'],
    {
      env: { ...process.env, PATH: '', CHROME_PATH: undefined },
      encoding: 'utf8',
    },
  );
  expect(stderr).toContain('needs code-server and Chromium');
  expect(status).toBe(1);
});
