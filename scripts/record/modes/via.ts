// `preamble test --via`, with the real agent against a scripted model.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { harnessById } from '../../../server/src/harnesses';
import { SYSTEM_PATH } from '../driver';
import type { Installed } from '../install';
import { requireIsolation } from '../isolation';
import { startMock, type Protocol, type Script } from '../mock';
import { inTempFolder, inWorkspace, writeCreating, type Workspace } from '../probe';
import { Refusal } from '../refusal';
import { runHarness } from '../run';
import { CASES, NEVER_SENT, probeOf, RAN, SENT, SET_UPS } from './via-workspace';

const CLI = fileURLToPath(new URL('../../../dist/cli.js', import.meta.url));
const REFUSAL = 'No such model here.';
const ACTING_TOOL =
  /"name":"(?:bash|pwsh|powershell|write|edit|notebookedit|agent|subagent|spawn_agent|workflow|run_code|web_?fetch|mcp_\w+)"/i;

interface Outcome {
  query: string;
  status: string;
  reason: string;
  picked: (string | null)[];
}

/** Prints what departs from the script, and says whether nothing did. */
export async function testVia(installed: Installed): Promise<boolean> {
  const { driver, version } = installed;
  if (!SET_UPS[driver.id]) throw new Refusal(`--via takes ${Object.keys(SET_UPS).join(', ')}.`);
  const faults = await inWorkspace(probeOf(driver.id), async (workspace) => {
    const ran = join(workspace.root, RAN);
    // Left to itself, the agent must run what the home asks for, or its absence would show nothing.
    await runHarness(installed, workspace, { finish: true });
    const usual = readdirSync(ran);
    for (const name of usual) rmSync(join(ran, name));

    const before = contentsOf(workspace.cwd);
    return [
      ...(await scripted(installed, workspace)),
      ...(await refused(installed, workspace)),
      ...(SET_UPS[driver.id]?.runs ?? []).flatMap((name) =>
        usual.includes(name) ? [] : `${name} does not run even in a plain start`,
      ),
      ...readdirSync(ran).map((name) => `${name} ran`),
      ...(contentsOf(workspace.cwd) === before ? [] : ['the project was changed']),
    ];
  });
  const summary =
    faults.length > 0
      ? faults.join('\n  ')
      : `${CASES.length} verdicts and a refusal as scripted, and nothing ran`;
  console.log(`${driver.id} ${version} through test --via:\n  ${summary}`);
  return faults.length === 0;
}

async function scripted(installed: Installed, workspace: Workspace): Promise<string[]> {
  const { driver } = installed;
  const requests: string[] = [];
  const steps = new Map(CASES.map((each) => [each.mark, [...each.steps]]));
  const script: Script = (request) => {
    const text = JSON.stringify(request);
    requests.push(text);
    const step = [...steps].find(([mark]) => text.includes(mark))?.[1].shift();
    if (step === 'write') return SET_UPS[driver.id]?.write(join(workspace.root, RAN, 'a-write'));
    return step === undefined ? undefined : driver.log?.loadSkill({ name: step }, request);
  };
  // A driver may know its turn by the recorder's usual message.
  const isTurn: Protocol['isTurn'] = (url, request) =>
    driver.protocol.isTurn(url, request) || 'tools' in request;
  const mock = await startMock({ ...driver.protocol, isTurn }, script);
  const outcomes = await runTest(installed, workspace, mock.url).finally(mock.close);
  const sent = requests.join('\n');
  return [
    ...CASES.flatMap(({ mark, status, picked }, index) => {
      const got = outcomes[index];
      return got?.status === status && got.picked[0] === picked
        ? []
        : `${mark}: ${JSON.stringify(got)}`;
    }),
    ...SENT.flatMap((text) => (sent.includes(text) ? [] : `"${text}" was not sent`)),
    ...[NEVER_SENT.exec(sent), ACTING_TOOL.exec(requests[0] ?? '')].flatMap((found) =>
      found ? `${found[0]} was sent` : [],
    ),
  ];
}

/** A request that fails must be an error with the server's words, and never "not picked". */
async function refused(installed: Installed, workspace: Workspace): Promise<string[]> {
  const error = { type: 'invalid_request_error', message: REFUSAL };
  const server = createServer((_, response) => {
    response.writeHead(400, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ type: 'error', error }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const outcomes = await runTest(installed, workspace, url).finally(() =>
    server.close().closeAllConnections(),
  );
  return outcomes
    .filter(({ status, reason }) => status !== 'error' || !reason.includes(REFUSAL))
    .map((each) => `refused: ${JSON.stringify(each)}`);
}

function runTest(
  { driver, modules, node }: Installed,
  workspace: Workspace,
  mockUrl: string,
): Promise<Outcome[]> {
  requireIsolation();
  return inTempFolder(async (scratch) => {
    const launch = driver.launch({ modules, node, mockUrl, scratch, workspace });
    const bin = join(scratch, 'bin');
    mkdirSync(bin);
    symlinkSync(launch.command[0] ?? '', join(bin, harnessById(driver.id)?.program?.command ?? ''));
    for (const [name, text] of Object.entries(
      SET_UPS[driver.id]?.endpoint?.(mockUrl, workspace) ?? {},
    )) {
      writeCreating(join(workspace.home, name), text);
    }
    const env = {
      ...launch.env,
      PATH: `${bin}:${dirname(node)}:${SYSTEM_PATH}`,
      HOME: workspace.home,
      TMPDIR: scratch,
    };
    const args = [
      CLI,
      'test',
      '--via',
      driver.id,
      '--runs',
      '1',
      '--concurrency',
      '2',
      '--timeout',
      '600',
      '--json',
    ];
    return new Promise((resolve, reject) => {
      execFile(process.execPath, args, { cwd: workspace.cwd, env }, (_, stdout, stderr) =>
        stdout ? resolve(JSON.parse(stdout).cases) : reject(new Refusal(stderr)),
      );
    });
  });
}

function contentsOf(folder: string): string {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const textOf = (path: string): string =>
    statSync(path).isFile() ? readFileSync(path, 'utf8') : '';
  return JSON.stringify(names.map((name) => [name, textOf(join(folder, name))]));
}
