import { assemblyOf } from '../../server/src/engine/runs/assemble';
import { projectOf, type SessionRequest } from '../../server/src/engine/project/project';
import { filesUnder } from '../../server/src/engine/facts/project-files';
import { Workspace, type WorkspaceSettings } from '../../server/src/engine/project/workspace';
import { findingsOf } from '../../server/src/features/check/findings';
import { Files } from '../../server/src/files/files';
import * as paths from '../../server/src/files/paths';
import type { Location } from '../../server/src/files/source-file';
import { harnessById } from '../../server/src/harnesses';
import { fixesOf, type Finding } from '../../server/src/model/finding';
import { promptRenderer } from '../../server/src/prompt';
import { MemoryDisk, type MemoryEntry } from './memory-disk';
import { CASE_BLIND, IS_WINDOWS, PLATFORM, TOP } from './system';

export const ROOT = paths.child(TOP, 'repo');
export const HOME = paths.join(TOP, 'home', 'me');
/** So that `~/.hermes` is Hermes's home on every system. Its default on Windows has a test of its own. */
const ENV = IS_WINDOWS ? { HERMES_HOME: paths.child(HOME, '.hermes') } : {};

/** `~/x` is in the home, `/x` is absolute, and the rest is in the repository. */
export function at(path: string) {
  return path.startsWith('~/') ? paths.join(HOME, path.slice(2)) : paths.resolve(ROOT, path);
}

export function skill(name: string, description = 'Use when asked for tide times.', extra = '') {
  return `---\nname: ${name}\ndescription: ${description}\n${extra}---\nSteps.\n`;
}

function withAllFixes(finding: Finding) {
  return { ...finding, fixes: fixesOf(finding), suggest: noFixes };
}

const noFixes = () => [];

export interface Setup extends Partial<WorkspaceSettings> {
  env?: Record<string, string>;
  git?: boolean;
}

/** A live workspace in memory, over a git repository at `ROOT`. */
export function memoryWorkspace(entries: Record<string, MemoryEntry>, setup: Setup = {}) {
  const { env = {}, git = true, ...settings } = setup;
  const disk = new MemoryDisk({ [at(git ? '.git' : '.')]: null, [HOME]: null }, CASE_BLIND);
  for (const [path, entry] of Object.entries(entries)) disk.write(at(path), entry);
  const files = new Files(disk, { live: true });
  const machine = { home: HOME, env: { ...ENV, ...env }, platform: PLATFORM, date: '2026-01-02' };
  const workspace = new Workspace(files, { machine, folders: [ROOT], ...settings });
  const project = projectOf(workspace, ROOT);
  return {
    disk,
    files,
    workspace,
    project,
    /** `id` is a harness's, or `prompt` with `options.file`. */
    assemble(id: string, request: SessionRequest = {}) {
      const assembler = id === 'prompt' ? promptRenderer : harnessById(id)!;
      return assemblyOf(
        assembler,
        project.session(assembler, { ...request, cwd: at(request.cwd ?? '.') }),
      );
    },
    findings: (path: string) =>
      findingsOf(projectOf(workspace, at(path)), at(path)).map(withAllFixes),
    allFindings: () =>
      [...filesUnder(workspace, [ROOT])]
        .flatMap(([path, judge]) => findingsOf(judge, path))
        .map(withAllFixes),
    textAt: ({ path, start, end }: Location) => files.tryRead(path)!.text.slice(start, end),
  };
}
