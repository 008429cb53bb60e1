// Opens examples/ in the best editor at hand, with this checkout as an extension.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { linkExtension, startCodeServer, windowUrl, writeSettings } from './editor/code-server';
import { findProgram } from './editor/programs';

const REPOSITORY = path.resolve(import.meta.dirname, '..');
const EXAMPLES = path.join(REPOSITORY, 'examples');
const FIRST_FILE = path.join(EXAMPLES, 'dsh-project/.dsh/skills/add-station/SKILL.md');
const MAC_LAUNCHER = '/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code';
const HINT = 'Press F1 and run "Preamble: Open Prompt Preview".';

function openDesktop(): boolean {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY) return false;
  const launcher =
    findProgram('code', 'code-insiders', 'codium') ?? [MAC_LAUNCHER].find(fs.existsSync);
  // In a remote window's terminal, `code` talks to that window and cannot load an extension.
  if (!launcher || launcher.includes('remote-cli')) return false;
  const args = ['--new-window', `--extensionDevelopmentPath=${REPOSITORY}`, EXAMPLES, FIRST_FILE];
  // On Windows the launcher is a batch file, which only a shell runs.
  const { status } = launcher.endsWith('.cmd')
    ? spawnSync([launcher, ...args].map((word) => `"${word}"`).join(' '), {
        shell: true,
        stdio: 'inherit',
      })
    : spawnSync(launcher, args, { stdio: 'inherit' });
  if (status === 0) console.log(`VS Code is opening examples/. ${HINT}`);
  return status === 0;
}

async function openCodeServer(): Promise<void> {
  const profile = path.join(REPOSITORY, '.cache', 'code-server-profile');
  if (!fs.existsSync(profile)) writeSettings(profile, {});
  linkExtension(profile, REPOSITORY);
  const { origin, ended } = await startCodeServer({ profile });
  const config = parse(fs.readFileSync(path.join(profile, 'config.yaml'), 'utf8'));
  const isOwn = process.env.PASSWORD || process.env.HASHED_PASSWORD;
  const window = { folder: EXAMPLES, openFile: FIRST_FILE };
  console.log(`code-server has examples/ at this address:\n\n${windowUrl(origin, window)}\n`);
  console.log(`Password: ${isOwn ? 'the one in your environment' : config.password}\n`);
  console.log(`${HINT} Ctrl+C here stops it.`);
  await ended;
}

function showInTerminal(): void {
  const preamble = (...args: string[]): number | null => {
    console.log(`\n$ node dist/cli.js ${args.join(' ')}\n`);
    const options = { cwd: REPOSITORY, stdio: 'inherit' } as const;
    return spawnSync(process.execPath, ['dist/cli.js', ...args], options).status;
  };
  console.log('There is no editor here, so this is the command line on the examples.');
  const statuses = [
    preamble('check', 'examples/dsh-project'),
    preamble('render', 'examples/travel-assistant/travel.system.md', '--scope', 'transport'),
  ];
  // The example's planted faults make `check` end with 1.
  if (statuses.join() !== '1,0') process.exitCode = 1;
  console.log(`

For the live panel, put one of these on the PATH and run \`npm start\` again:
  VS Code       https://code.visualstudio.com/download
  code-server   VS Code in a browser: conda install -c conda-forge code-server`);
}

async function main(): Promise<void> {
  if (openDesktop()) return;
  if (findProgram('code-server')) await openCodeServer();
  else showInTerminal();
}

void main();
