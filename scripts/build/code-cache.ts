import { execFileSync } from 'node:child_process';
import path from 'node:path';

/** Runs the command once and keeps the bytecode that it needed, for cli/launch.ts. */
export function writeCodeCache(): void {
  const cli = path.resolve('dist/cli.js');
  const home = path.resolve('examples/dsh-project/home');
  const warmUp = `
    process.execArgv = [];
    process.argv = ['node', 'preamble', 'check', '--harness', 'dsh', '--harness', 'codex', '--harness', 'claude-code'];
    const { scripts } = require(${JSON.stringify(cli)});
    process.on('exit', () => {
      for (const [file, script] of scripts) fs.writeFileSync(file, script.createCachedData());
      process.exitCode = 0;
    });`;
  execFileSync(process.execPath, ['--eval', warmUp], {
    cwd: 'examples',
    env: { HOME: home, USERPROFILE: home },
    stdio: ['ignore', 'ignore', 'inherit'],
  });
}
