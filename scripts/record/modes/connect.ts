// Connects a real harness, has the mock model break a skill and mend it, and reads each next request.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Driver } from '../driver';
import type { Installed } from '../install';
import type { Request } from '../mock';
import { gitFiles, inWorkspace } from '../probe';
import { runHarness } from '../run';

const SKILL = 'skills/tides/SKILL.md';
const skill = (name: string): string =>
  `---\nname: ${name}\ndescription: Use when asked for tides.\n---\nRead the table.\n`;
/** Each with the number of the hook's answers in the request that follows it. */
const EDITS = [
  { title: 'another file costs no tokens', file: 'notes.txt', text: 'Tides.\n', answers: 0 },
  { title: 'a broken skill is reported', file: SKILL, text: skill('Tide_Table'), answers: 1 },
  { title: 'the mend adds no finding', file: SKILL, text: skill('tides'), answers: 1 },
];

export async function tryConnected(installed: Installed): Promise<boolean> {
  const { driver } = installed;
  const { editing } = driver;
  if (!editing) {
    console.log(`${driver.id}: cannot be connected`);
    return true;
  }
  const launch: Driver['launch'] = (context) => {
    const usual = driver.launch(context);
    return {
      ...usual,
      command: editing.command(usual.command),
      env: { ...usual.env, ...editing.env },
    };
  };
  const files = { ...gitFiles('repo'), 'repo/skills/tides': null };
  const probe = { harness: driver.id, files, cwd: 'repo', args: editing.args };
  const requests: Request[] = [];
  return inWorkspace(probe, async (workspace) => {
    const { cwd, home } = workspace;
    const connect = [resolve('dist/cli.js'), 'connect', driver.id, '--write'];
    execFileSync(process.execPath, connect, { cwd, env: { HOME: home }, stdio: 'pipe' });
    const recording = await runHarness({ ...installed, driver: { ...driver, launch } }, workspace, {
      script(request, turn) {
        requests.push(request);
        const edit = EDITS[turn];
        const before = EDITS.slice(0, turn).findLast(({ file }) => file === edit?.file)?.text;
        return edit && editing.write(join(cwd, edit.file), edit.text, before);
      },
    });
    if ('refusal' in recording) console.log(recording.refusal);
    const results = EDITS.map(({ title, file, text, answers }, index) => {
      const next = JSON.stringify(requests[index + 1] ?? null);
      const isMade =
        EDITS.findLast((each) => each.file === file)?.text !== text ||
        isSaved(join(cwd, file), text);
      const isRight =
        isMade &&
        next.split('Preamble checked your edit').length - 1 === answers &&
        next.includes('[skill/name-format]') === answers > 0;
      console.log(`${isRight ? 'ok  ' : 'FAIL'} ${driver.id}: ${title}`);
      if (!isRight)
        console.log(
          JSON.stringify(
            requests[index + 1]?.messages ??
              requests[index + 1]?.input ??
              requests[index + 1]?.contents,
          )?.slice(-900),
        );
      return isRight && index + 1 < requests.length;
    });
    return results.every(Boolean);
  });
}

function isSaved(path: string, text: string): boolean {
  return existsSync(path) && readFileSync(path, 'utf8') === text;
}
