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

test.each(Object.entries(SOURCES))(
  'the command and the library work when installed from %s',
  async (_, get) => {
    const { root, folder, env, remove } = createScratch({ files: PROJECT });
    onTestFinished(remove);
    const tools = path.join(root, 'tools');
    writeTree(tools, { 'package.json': '{}' });
    await succeed(`npm install --no-audit --no-fund --prefer-offline "${await get(root)}"`, tools);
    const preamble = `"${path.join(tools, 'node_modules', '.bin', 'preamble')}"`;

    const check = await shell(`${preamble} check --json`, folder, env);
    expect(check.status).toBe(1);
    expect(JSON.parse(check.stdout).findings).toMatchObject([
      { rule: 'skill/name-format', line: 2 },
    ]);
    const render = await succeed(`${preamble} render --harness dsh --json`, folder, env);
    expect(JSON.parse(render).channels.instructions).toContain('Moor at berth 4.');
    const use = `(await loadPrompt('a.system.md')).render({ variables: { who: 'pilot' } }).system`;
    writeTree(tools, {
      'a.system.md': '---\nvariables: { who: }\n---\nHello, <<who>>.',
      'a.mjs': `import { loadPrompt } from 'vscode-preamble/prompt'; console.log(${use});`,
      'a.cjs': `const { loadPrompt } = require('vscode-preamble/prompt'); (async () => console.log(${use}))();`,
      'a.mts': `import { loadPrompt } from 'vscode-preamble/prompt'; export const system: string = ${use};`,
    });
    expect(await succeed('node a.mjs && node a.cjs', tools)).toBe('Hello, pilot.\nHello, pilot.\n');
    const tsc = path.join(REPOSITORY, 'node_modules', '.bin', 'tsc');
    await succeed(`"${tsc}" --strict --noEmit --module nodenext --target es2022 a.mts`, tools);
    const chinese = { ...env, LC_ALL: 'zh_CN.UTF-8' };
    expect(await succeed(`${preamble} explain skill/yaml`, folder, chinese)).toContain(
      'skill/yaml',
    );
  },
);
