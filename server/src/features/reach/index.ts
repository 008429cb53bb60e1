// "Does this file reach the model?", for every harness, whether it applies or not.
import { promptRecordOf } from '../../engine/fates';
import { kindOf, unmodelledKindIn } from '../../engine/kinds';
import { Project } from '../../engine/project';
import { homeFilesOf, ownFilesOf } from '../../engine/project-files';
import { HARNESSES } from '../../harnesses';
import { KINDS, type Kind } from '../../model/kinds';
import type { Run } from '../../model/run';
import { absence, ownFolderOf } from './absence';
import {
  verdictAsAssembled,
  verdictIn,
  verdictInOwnVariant,
  type Reach,
  type Verdict,
} from './verdict';

export interface FileReach {
  readonly path: string;
  /** Absent for a file that is no agent's. */
  readonly kind?: Kind;
  /** Where the user's own program renders it. */
  readonly asPrompt?: Reach;
  readonly harnesses: readonly Reach[];
}

/** Without `cwd`, the file is judged from the folder that it belongs to. */
export function whyOf(project: Project, path: string, cwd?: string, asked = HARNESSES): FileReach {
  const kind = kindOf(project, path) ?? unmodelledKindIn(project, path, asked);
  const bytes = project.files.tryRead(path)?.size ?? 0;
  const own = ownFolderOf(project, path);
  const complete = ({ harness, session }: Run, applies: boolean, verdict: Verdict): Reach => ({
    harness,
    applies,
    release: session.release,
    cwd: session.cwd,
    bytes,
    sentBytes: 0,
    cause: { at: { path, start: 0, end: 0 }, label: project.display(path) },
    ...verdict,
  });
  const { harnesses: applying } = project;
  const harnesses = asked.map((harness) => {
    const session = project.session(harness, { cwd: cwd ?? own });
    const verdict =
      verdictIn(project, harness, session, path) ??
      verdictInOwnVariant(project, harness, session, path) ??
      absence(project, harness, session, path);
    return complete({ harness, session }, applying.includes(harness), verdict);
  });
  const [prompt] = promptRecordOf(project, path).fates;
  const rendered = prompt && verdictAsAssembled(project, prompt.harness, prompt.session, path);
  return { path, kind, asPrompt: rendered && complete(prompt, true, rendered), harnesses };
}

/** The prompt's answer, if there is one, then the harnesses'. */
export function answersOf({ asPrompt, harnesses }: FileReach): Reach[] {
  return [...(asPrompt ? [asPrompt] : []), ...harnesses];
}

export function matrixOf(project: Project, cwd?: string): FileReach[] {
  return matrixRowsOf(project).map(({ path, kind }) => ({ ...whyOf(project, path, cwd), kind }));
}

/** Every file that any harness would send or list, or that is meant for one. */
export function matrixRowsOf(project: Project): { path: string; kind: Kind }[] {
  const everyHarness = new Project(project.workspace, project.root, 'all');
  const candidates = new Set([
    ...ownFilesOf(project),
    ...ownFilesOf(everyHarness),
    ...homeFilesOf(project),
    ...homeFilesOf(everyHarness),
  ]);
  const rows = [...candidates].flatMap((path) => {
    const kind = kindOf(everyHarness, path);
    return kind ? { path, kind } : [];
  });
  return ['whole', 'listed'].flatMap((form) =>
    rows.filter(({ kind }) => KINDS[kind].form === form),
  );
}
