// "Does this file reach the model?", for every harness, whether it applies or not.
import {
  homeFilesOf,
  isRendering,
  otherToolOf,
  ownFilesOf,
  ownFolderOf,
  Project,
  recordOf,
  unmodelledKindIn,
  verdictAsAssembled,
  verdictOf,
  type Reach,
  type Verdict,
} from '../../engine';
import { HARNESSES } from '../../harnesses';
import { msg } from '../../i18n';
import { KINDS, type Kind } from '../../model/kinds';
import type { Options, Session } from '../../model/session';

export interface FileReach {
  readonly path: string;
  /** Absent for a file that is no agent's. */
  readonly kind?: Kind;
  /** The answer of its own reader, where that is no harness: the user's program, or one that is not modelled. */
  readonly owner?: Reach;
  readonly harnesses: readonly Reach[];
}

/** A verdict, with what it leaves unsaid filled in. */
export function reachOf(
  project: Project,
  path: string,
  harness: Reach['harness'],
  { release, cwd }: Pick<Session, 'release' | 'cwd'>,
  verdict: Verdict,
): Reach {
  return {
    harness,
    applies: true,
    release,
    cwd,
    bytes: project.files.tryRead(path)?.size ?? 0,
    sentBytes: 0,
    cause: { at: { path, start: 0, end: 0 }, label: project.display(path) },
    ...verdict,
  };
}

/** Without `cwd`, the file is judged from the folder that it belongs to. `options` are by harness. */
export function whyOf(
  project: Project,
  path: string,
  cwd?: string,
  asked = HARNESSES,
  options: Readonly<Record<string, Options>> = {},
): FileReach {
  const tool = otherToolOf(path);
  const kind = recordOf(project, path).kind ?? unmodelledKindIn(project, path, asked);
  const own = ownFolderOf(project, path);
  const harnesses = asked.map((harness) => {
    const session = project.session(harness, { cwd: cwd ?? own, options: options[harness.id] });
    return reachOf(project, path, harness, session, {
      applies: project.harnesses.includes(harness),
      ...verdictOf(project, harness, session, path),
    });
  });
  const prompt = recordOf(project, path).fates.find(isRendering);
  const rendered = prompt && verdictAsAssembled(project, prompt.harness, prompt.session, path);
  const other =
    tool &&
    reachOf(
      project,
      path,
      tool,
      { release: { version: '', evidence: {} }, cwd: own },
      {
        status: 'not-modelled',
        reason: msg('It is a file of {0}, which Preamble does not model.', tool.title),
      },
    );
  const owner = rendered ? reachOf(project, path, prompt.harness, prompt.session, rendered) : other;
  return { path, kind, owner, harnesses };
}

/** Its owner's answer, if there is one, then the harnesses'. */
export function answersOf({ owner, harnesses }: FileReach): Reach[] {
  return [...(owner ? [owner] : []), ...harnesses];
}

export function matrixOf(project: Project, cwd?: string, asked = HARNESSES): FileReach[] {
  return matrixRowsOf(project).map(({ path, kind }) => ({
    ...whyOf(project, path, cwd, asked),
    kind,
  }));
}

/** Every file that any harness would send or list, or that is meant for one. */
export function matrixRowsOf(project: Project): { path: string; kind: Kind }[] {
  const everyHarness = new Project(project.workspace, project.root, 'all');
  const candidates = new Set([
    ...ownFilesOf(project),
    ...ownFilesOf(everyHarness),
    ...(project.workspace.settings.leavesOutHome ? [] : [project, everyHarness]).flatMap((each) =>
      homeFilesOf(each),
    ),
  ]);
  const rows = [...candidates].flatMap((path) => {
    const kind = recordOf(everyHarness, path).kind;
    return kind ? { path, kind } : [];
  });
  const others = project.inventory.others.filter((path) => !candidates.has(path));
  return [
    ...['whole', 'listed'].flatMap((form) => rows.filter(({ kind }) => KINDS[kind].form === form)),
    ...others.map((path) => ({ path, kind: 'instructions' as const })),
  ];
}
