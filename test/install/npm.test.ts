import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { createScratch, writeTree } from '../editor/scratch';
import { REPOSITORY } from '../editor/workbench';
import { PROJECT, shell, succeed } from './support';

const SOURCES = {
  async 'npm pack'(folder: string) {
    await succeed(`npm pack --pack-destination "${folder}"`, REPOSITORY);
    return path.join(
      folder,
      fs.readdirSync(folder).find((name) => name.endsWith('.tgz'))!,
    );
  },
  // This one installs the last commit, not the working tree.
  'a git URL': async () => `git+${pathToFileURL(REPOSITORY)}`,
};

test.each(Object.entries(SOURCES))('the command works when installed from %s', async (_, get) => {
  const { root, folder, env, remove } = createScratch({ files: PROJECT });
  onTestFinished(remove);
  const tools = path.join(root, 'tools');
  writeTree(tools, { 'package.json': '{}' });
  await succeed(`npm install --no-audit --no-fund --prefer-offline "${await get(root)}"`, tools);
  const preamble = `"${path.join(tools, 'node_modules', '.bin', 'preamble')}"`;

  const check = await shell(`${preamble} check --json`, folder, env);
  expect(check.status).toBe(1);
  expect(JSON.parse(check.stdout).findings).toMatchObject([{ rule: 'skill/name-format', line: 2 }]);
  const render = await succeed(`${preamble} render --harness dsh --json`, folder, env);
  expect(JSON.parse(render).channels.instructions).toContain('Moor at berth 4.');
  const chinese = { ...env, LC_ALL: 'zh_CN.UTF-8' };
  expect(await succeed(`${preamble} explain skill/yaml`, folder, chinese)).toContain('skill/yaml');
});
