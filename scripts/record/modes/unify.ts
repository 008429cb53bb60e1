import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join, posix, relative } from 'node:path';
import { SYSTEM_PATH } from '../driver';
import { allTextOf } from '../later';
import { gitFiles, inWorkspace, writeJson, type Probe } from '../probe';
import { brokenPromises, type Promised } from '../promises';
import { READS, sharedProject } from '../random/shared-project';
import type { Recorder } from '../recorder';
import { Refusal } from '../refusal';
import { builtCommand } from '../render';
import { tally } from './tally';

const HARNESSES = ['claude-code', 'codex', 'copilot', 'gemini', 'opencode'];

type Unified = Promised & Pick<Probe, 'files'>;

/** By seed, since each harness gets the same one. */
const projects = new Map<number, Unified>();

/** A random project once `unify --write` has run on it, and what its plan says. */
function unified(seed: number): Promise<Unified> {
  const { files, marks, harnesses, mayLink } = sharedProject(seed, ['cursor'], HARNESSES);
  const placed = Object.entries(files).map(([path, each]) => [posix.join('repo', path), each]);
  const probe = {
    harness: '',
    cwd: 'repo',
    files: { ...gitFiles('repo'), ...Object.fromEntries(placed) },
  };
  return inWorkspace(probe, async ({ root, home, cwd }) => {
    const named = harnesses.filter((id) => HARNESSES.includes(id) || seed % 2 === 0);
    const flags = [...named.flatMap((id) => ['--harness', id]), ...(mayLink ? [] : ['--no-links'])];
    const { stdout, stderr, status } = spawnSync(
      process.execPath,
      [builtCommand(), 'unify', '--write', '--json', ...flags],
      { cwd, env: { HOME: home, PATH: SYSTEM_PATH }, encoding: 'utf8' },
    );
    if (status !== 0) throw new Refusal(`unify failed on seed ${seed}: ${stderr}`);
    const listed: { path: string; code: string; harnesses: string[] }[] =
      JSON.parse(stdout).unsolved;
    const unsolved = listed.map((each) => ({ ...each, text: readFileSync(each.path, 'utf8') }));
    return { marks, unsolved, files: Object.fromEntries(filesIn(root, root)) };
  });
}

function filesIn(root: string, folder: string): [string, Probe['files'][string]][] {
  return readdirSync(folder, { withFileTypes: true }).flatMap(
    (entry): ReturnType<typeof filesIn> => {
      const path = join(folder, entry.name);
      const name = relative(root, path);
      if (entry.isDirectory()) return [[name, null], ...filesIn(root, path)];
      return [
        [
          name,
          entry.isSymbolicLink() ? { symlink: readlinkSync(path) } : readFileSync(path, 'utf8'),
        ],
      ];
    },
  );
}

/** Does the harness get what the plan promised: at the start, and once it has read some files? */
export function checkUnified(recorder: Recorder, count: number, first: number): Promise<boolean> {
  const { driver, version } = recorder.installed;
  if (!HARNESSES.includes(driver.id)) throw new Refusal(`--unify takes ${HARNESSES.join(', ')}.`);
  const seeds = Array.from({ length: count }, (_, index): [string, number] => [
    `${driver.id} seed ${first + index}`,
    first + index,
  ]);
  return tally(`${driver.id} ${version} and the plan`, seeds, async (seed) => {
    const project = projects.get(seed) ?? (await unified(seed));
    projects.set(seed, project);
    const { files, ...promised } = project;
    const due = READS.filter((path) => promised.marks.some(({ read }) => read === path));
    const broken: string[] = [];
    // Codex adds nothing when it reads a file, and has no tool for that.
    for (const reads of due.length > 0 && driver.id !== 'codex' ? [[], due] : [[]]) {
      const args = reads.flatMap((path) => ['--read', path]);
      const probe = { harness: driver.id, cwd: 'repo', files, args };
      const recording = await recorder.record(probe);
      const found =
        'refusal' in recording
          ? [recording.refusal]
          : brokenPromises(promised, driver.id, reads, allTextOf(recording.request));
      const file = join(recorder.cache, 'disagreements', `unify-${driver.id}-${seed}.json`);
      if (found.length === 0) continue;
      writeJson(file, probe);
      broken.push(...found, `probe: ${file}`);
    }
    return broken;
  });
}
