// Which harness, folder and options the panel shows for a file.
import { partsOf, type Assembly, type Part } from '../../assembly/model';
import { harnessById, HARNESSES, PROMPT } from '../../harnesses';
import type { Assembler, Session } from '../../harnesses/harness';
import { distinctBy } from '../../lists';
import type { Setup, SetupParams } from '../../protocol';
import type { Run } from '../../rules/rule';
import { assemblyOf } from '../assemble';
import { fatesOf } from '../fates';
import type { Project } from '../project';
import type { Workspace } from '../workspace';
import { isFile } from './places';

/** A set-up with all that follows from it. */
export interface Subject {
  readonly setup: Setup;
  readonly project: Project;
  readonly assembler: Assembler;
  readonly session: Session;
  readonly assembly: Assembly;
}

export function subjectOf(workspace: Workspace, setup: Setup): Subject {
  const project = workspace.projectOf(setup.path);
  const assembler = harnessById(setup.harness) ?? PROMPT;
  const session = project.session(assembler, setup);
  return { setup, project, assembler, session, assembly: assemblyOf(assembler, session) };
}

export function setupFor(workspace: Workspace, params: SetupParams): Setup | undefined {
  const setup = nearestSetup(workspace, params);
  return setup && { ...setup, root: workspace.projectOf(setup.path).root };
}

function nearestSetup(
  workspace: Workspace,
  { path, current, isAsked }: SetupParams,
): Setup | undefined {
  const project = workspace.projectOf(path);
  const isFolder = project.files.isFolder(path);
  const kind = isFolder ? 'other' : project.kindOf(path);
  if (current && shows(subjectOf(workspace, current), path)) {
    // A home file is in many projects, and must not take the panel out of this one.
    return project.root === workspace.projectOf(current.path).root ? { ...current, path } : current;
  }
  if (kind === 'other' && !isAsked) return undefined;

  const runs = isFolder ? [] : runsReading(project, path);
  const run = runs.find(({ harness }) => harness.id === current?.harness) ?? runs[0];
  if (run) {
    const { cwd, options } = run.session;
    const given = Object.entries(options).flatMap(([name, value]): [string, string][] =>
      value === undefined ? [] : [[name, value]],
    );
    // What the config sets is left to it, so that an edit of the config still shows.
    const configured = project.session(run.harness).options;
    const own = given.filter(([name, value]) => configured[name] !== value);
    return { path, harness: run.harness.id, cwd, options: Object.fromEntries(own) };
  }
  const cwd = project.root;
  if (kind === 'prompt' || (kind === 'other' && !isFolder && isProse(path))) {
    return { path, harness: PROMPT.id, cwd, options: { file: path } };
  }
  const candidates = [...project.harnesses, ...HARNESSES];
  const harness = project.harnesses.find(({ id }) => id === current?.harness) ?? candidates[0];
  return harness && { path, harness: harness.id, cwd, options: {} };
}

/** Whether the file has a part in the assembly, even a lost one, or is read for it. */
export function shows({ project, assembly }: Subject, path: string): boolean {
  const isIt = isFile(project, path);
  const holds = (part: Part): boolean =>
    (!!part.source && isIt(part.source)) || part.text.spans.some(({ source }) => isIt(source));
  return (
    partsOf(assembly).some((part) => isRead(part) && holds(part)) ||
    (assembly.configFiles ?? []).some((config) => isIt({ path: config }))
  );
}

function isRead({ status }: Part): boolean {
  return status !== 'unseen' && status !== 'on-demand';
}

function isProse(path: string): boolean {
  return /\.(?:md|markdown|txt)$/i.test(path);
}

/** From each harness's nearest folder. One that cuts or drops the file has most to tell. */
function runsReading(project: Project, path: string): Run[] {
  const { fates, readers, hits } = fatesOf(project, path);
  const read = fates.filter(({ part, isAssumed }) => isRead(part) && !isAssumed);
  const nearest = distinctBy(read, ({ harness }) => harness);
  const losing = nearest.filter(({ part }) =>
    ['truncated', 'omitted', 'dropped'].includes(part.status),
  );
  return [...losing, ...nearest, ...readers, ...hits];
}
