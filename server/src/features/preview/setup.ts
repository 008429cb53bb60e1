// Which harness, folder and options the panel shows for a file.
import {
  MANIFESTS,
  projectOf,
  recordOf,
  withLaterParts,
  type Project,
  type Workspace,
} from '../../engine';
import { harnessById, HARNESSES } from '../../harnesses';
import { t } from '../../i18n';
import { distinctBy } from '../../lists';
import { partsOf, type Assembly, type Part, type Status } from '../../model/assembly';
import type { Assembler, Harness } from '../../model/harness';
import { isAsInstalled } from '../../model/mount';
import type { Run } from '../../model/run';
import type { Session } from '../../model/session';
import { promptRenderer } from '../../prompt';
import { ARGUMENTS, type Picks, type Setup, type SetupParams } from '../../protocol';
import { isPlainTextName } from '../../syntax/prompt/signs';
import { holding, isFile } from './places';
import { eventsOf, laterPartOf, type Start } from './step';

/** A set-up with all that follows from it. */
export interface PreviewState extends Start {
  readonly setup: Setup;
  /** Absent for a prompt file. */
  readonly harness?: Harness;
  readonly session: Session;
  /** After the set-up's step. */
  readonly assembly: Assembly;
}

export function stateOf(workspace: Workspace, setup: Setup): PreviewState {
  const project = projectOf(workspace, setup.path);
  const assembler = assemblerOf(setup);
  const harness = harnessById(setup.harness);
  const { [ARGUMENTS]: typed = '', ...variables } = setup.variables ?? {};
  const args = String(typed);
  const options = setup.asInstalled ? setup.options : { ...setup.options, installed: 'no' };
  const session = project.session(assembler, harness ? { ...setup, variables, options } : setup);
  const start = { project, assembler, first: withLaterParts(project, assembler, session) };
  const state = { ...start, setup, harness, session, assembly: start.first };
  if (!setup.step || !project.files.exists(setup.step)) return state;
  const events = eventsOf(start, setup.step, args);
  const assembly = withLaterParts(project, assembler, session, events);
  if (!events.some((event) => 'invoke' in event)) return { ...state, assembly };
  const description = t('The arguments that it is invoked with');
  const input = { name: ARGUMENTS, value: args, description, isSwitch: false };
  return { ...state, assembly: { ...assembly, inputs: [input, ...(assembly.inputs ?? [])] } };
}

/** The file's own set-up, with the user's picks applied to it. */
export function setupFor(workspace: Workspace, params: SetupParams): Setup | undefined {
  const { path, current, picks = {}, mustShow } = params;
  const own = current?.path === path && !mustShow ? current : ownSetup(workspace, params);
  if (!own) return undefined;
  const { root } = projectOf(workspace, own.path);
  const picked = [withHarness, withFolder, withOptions].reduce<Setup>(
    (setup, withPick) => {
      const next = withPick(setup, picks, workspace);
      return mustShow && !delivers(workspace, next, path) ? setup : next;
    },
    { ...own, root },
  );
  const { step, asInstalled = isPublished(workspace, picked.path) } =
    (!mustShow && picks[picked.path]) || {};
  const placed = { ...picked, asInstalled: asInstalled || undefined };
  // A skill or a subagent opens on its own text, whichever step was picked at the last visit.
  const opensEntry =
    current?.path !== path && recordOf(projectOf(workspace, path), path).form === 'listed';
  const isKept = step !== undefined && !opensEntry && harnessById(picked.harness);
  return isKept ? { ...placed, step: step || undefined } : withOwnStep(workspace, placed);
}

/** A file is shown at the step that delivers it. */
function withOwnStep(workspace: Workspace, setup: Setup, path = setup.path): Setup {
  const first = { ...setup, step: undefined };
  return laterPartOf(stateOf(workspace, first), path) ? { ...setup, step: path } : first;
}

function delivers(workspace: Workspace, setup: Setup, path: string): boolean {
  const placed = { ...setup, asInstalled: isPublished(workspace, path) };
  return shows(stateOf(workspace, withOwnStep(workspace, placed, path)), path);
}

/** Whether the file is read only once its project is installed. */
function isPublished(workspace: Workspace, path: string): boolean {
  const project = projectOf(workspace, path);
  if (project.ownInstalls.length === 0 || project.files.isFolder(path)) return false;
  const { code, fates, readers } = recordOf(project, path);
  if (fates.length > 0)
    return code !== 'published' && fates.some(({ part }) => isAsInstalled(part));
  return readers.length > 0 && isManifest(path);
}

export function isManifest(path: string): boolean {
  return MANIFESTS.some((name) => path.replaceAll('\\', '/').endsWith(name));
}

/** Whether there is a set-up that shows the file. */
export function canShow(workspace: Workspace, path: string): boolean {
  const own = ownSetup(workspace, { path, isAsked: false });
  return !!own && delivers(workspace, own, path);
}

function withHarness(setup: Setup, picks: Picks): Setup {
  const file = setup.options.file ?? setup.path;
  const isPrompt = picks[file]?.isPrompt ?? setup.options.file !== undefined;
  const harness = isPrompt
    ? promptRenderer.id
    : (picks[setup.root ?? '']?.harness ?? setup.harness);
  return harness === setup.harness
    ? setup
    : { ...setup, harness, options: isPrompt ? { file } : {} };
}

function withFolder(setup: Setup, picks: Picks, workspace: Workspace): Setup {
  const { files, root } = projectOf(workspace, setup.path);
  const wishes = [picks[setup.options.file ?? root]?.cwd, setup.cwd];
  return { ...setup, cwd: wishes.find((cwd) => cwd && files.isFolder(cwd)) ?? root };
}

/** A pick rests while no picker offers it, as a preset does under a profile that has none. */
function withOptions(setup: Setup, picks: Picks, workspace: Workspace): Setup {
  const picked = picks[setup.options.file ?? setup.root ?? '']?.options?.[setup.harness];
  const options = { ...setup.options, ...picked };
  const project = projectOf(workspace, setup.path);
  const assembler = assemblerOf(setup);
  const choices = assembler.choices?.(project.session(assembler, { ...setup, options })) ?? [];
  const offered = Object.entries(options).filter(
    ([name]) =>
      name === 'file' || name === 'release' || choices.some(({ option }) => option === name),
  );
  return { ...setup, options: Object.fromEntries(offered) };
}

function assemblerOf({ harness }: Setup): Assembler {
  return harnessById(harness) ?? promptRenderer;
}

function ownSetup(workspace: Workspace, params: SetupParams): Setup | undefined {
  const { path, current, picks, isAsked, wantsProject } = params;
  const project = projectOf(workspace, path);
  const isCurrentProject = !!current && projectOf(workspace, current.path).root === project.root;
  const isFolder = project.files.isFolder(path);
  const runs = isFolder ? [] : runsReading(project, path);
  const yieldsToUse =
    !!current &&
    !!runs[0] &&
    isAssumed(project, current.harness) &&
    !isAssumed(project, runs[0].harness.id);
  const liked = picks?.[project.root]?.harness ?? (yieldsToUse ? undefined : current?.harness);
  const form = isFolder ? undefined : recordOf(project, path).form;
  const isShownBy = (setup: Setup): boolean =>
    form === 'whole' ? shows(stateOf(workspace, setup), path) : delivers(workspace, setup, path);
  if (current && !yieldsToUse && isShownBy(current)) {
    // A home file is in many projects, and must not take the panel out of this one.
    return isCurrentProject ? { ...current, path } : current;
  }
  if (!form && !isAsked) return undefined;
  if (!form && wantsProject) {
    if (isCurrentProject) return current;
    return ownSetup(workspace, { ...params, path: project.root, wantsProject: false });
  }

  const run = runs.find(({ harness }) => harness.id === liked) ?? runs[0];
  if (run) {
    const { cwd, options } = run.session;
    // What the config sets is left to it, so that an edit of the config still shows.
    const configured = project.session(run.harness).options;
    const own = Object.entries(options).flatMap(([name, value]): [string, string][] =>
      value === undefined || value === configured[name] ? [] : [[name, value]],
    );
    return { path, harness: run.harness.id, cwd, options: Object.fromEntries(own) };
  }
  const cwd = project.root;
  if (form === 'template' || (!form && !isFolder && isPlainTextName(path))) {
    return { path, harness: promptRenderer.id, cwd, options: { file: path } };
  }
  const candidates = [...project.uses.map(({ harness }) => harness), ...HARNESSES];
  const harness = project.harnesses.find(({ id }) => id === liked) ?? candidates[0];
  return harness && { path, harness: harness.id, cwd, options: {} };
}

/** Whether the file has a part in the assembly, even a lost one, or is read for it. */
export function shows({ project, assembly }: PreviewState, path: string): boolean {
  const isIt = isFile(project, path);
  const holds = holding(project, path);
  return (
    partsOf(assembly).some((part) => isRead(part) && holds(part)) ||
    (assembly.configFiles ?? []).some((config) => isIt({ path: config }))
  );
}

function isRead({ status }: Part): boolean {
  return status !== 'unseen' && status !== 'on-demand';
}

function isAssumed({ uses }: Project, id: string): boolean {
  return uses.some(({ harness, evidence }) => harness.id === id && evidence === 'assumed');
}

/**
 * From each harness's nearest folder, the surest harness first and the assumed ones last. Among
 * either, one that cuts or drops the file has most to tell.
 */
function runsReading(project: Project, path: string): Run[] {
  const { code, fates, readers, losses } = recordOf(project, path);
  const read = fates.filter(({ part }) => part.status !== 'unseen' && code !== 'published');
  const ranks: Assembler[] = [...project.uses.map(({ harness }) => harness), promptRenderer];
  const surestFirst = <T extends Run>(runs: readonly T[]): T[] =>
    runs.toSorted((a, b) => ranks.indexOf(a.harness) - ranks.indexOf(b.harness));
  const nearest = surestFirst(distinctBy(read, ({ harness }) => harness));
  const withStatus = (...statuses: Status[]): Run[] =>
    nearest.filter(({ part }) => statuses.includes(part.status));
  const guessed = ({ harness }: Run): number => Number(isAssumed(project, harness.id));
  return [
    ...withStatus('truncated', 'omitted', 'dropped'),
    ...withStatus('loaded'),
    ...nearest,
    ...surestFirst(readers),
    ...surestFirst(losses),
  ].sort((a, b) => guessed(a) - guessed(b));
}
