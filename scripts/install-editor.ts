// Gives the editor tests the VS Code that the recorder runs, as .cache/editor/code-server.
//   --node PROGRAM   the Node 24 that is to run it
//   --check          installs nothing, and fails unless that version is the one on the PATH
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { codeServerEnv } from './editor/code-server';
import { findProgram } from './editor/programs';
import { copilotVscode } from './record/drivers/copilot-vscode';
import { DEFAULT_CACHE, install } from './record/install';

const LAUNCHER = path.resolve(import.meta.dirname, '../.cache/editor/code-server');
const { version } = copilotVscode;

function isOnPath(): boolean {
  if (!findProgram('code-server')) return false;
  const env = codeServerEnv(process.env);
  const { stdout } = spawnSync('code-server', ['--version'], { env, encoding: 'utf8' });
  return stdout.split('\n').some((line) => line.startsWith(`${version} `));
}

function writeLauncher(node: string): void {
  const { modules } = install(copilotVscode, version, DEFAULT_CACHE, node);
  const command = [node, path.join(modules, 'code-server/out/node/entry.js')]
    .map((word) => `'${word.replaceAll("'", String.raw`'\''`)}'`)
    .join(' ');
  fs.mkdirSync(path.dirname(LAUNCHER), { recursive: true });
  fs.writeFileSync(LAUNCHER, `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o755 });
  console.log(`code-server ${version} is ready. Put ${path.dirname(LAUNCHER)} first on the PATH.`);
}

const { values: flags } = parseArgs({
  options: { check: { type: 'boolean' }, node: { type: 'string', default: process.execPath } },
});
if (flags.check) process.exitCode = isOnPath() ? 0 : 1;
else writeLauncher(path.resolve(flags.node));
