// "Does this file reach the model?", for every harness, whether it applies or not.
import { HARNESSES, PROMPT } from '../../harnesses';
import type { Assembler, Harness, Session } from '../../model/harness';
import type { FileKind } from '../../rules/rule';
import { Project } from '../../engine/project';
import { absence, ownFolderOf } from './absence';
import { verdictIn, verdictInOwnVariant, type Reach, type Verdict } from './verdict';

export type { Reach };

export interface FileReach {
  readonly path: string;
  readonly kind: FileKind;
  readonly harnesses: readonly Reach[];
}

export function whyOf(project: Project, path: string, cwd?: string, asked = HARNESSES): FileReach {
  const kind = project.kindOf(path);
  const size = project.files.tryRead(path)?.size ?? 0;
  const own = ownFolderOf(project, path);
  const { harnesses: applying } = project;
  const complete = (harness: Assembler, session: Session, verdict: Verdict): Reach => ({
    harness,
    applies: harness === PROMPT || applying.includes(harness as Harness),
    cwd: session.cwd,
    bytes: size,
    sentBytes: 0,
    cause: { at: { path, start: 0, end: 0 }, label: project.display(path) },
    ...verdict,
  });
  const harnesses = asked.map((harness) => {
    const session = project.session(harness, { cwd: cwd ?? own });
    const verdict =
      verdictIn(project, harness, session, path) ??
      verdictInOwnVariant(project, harness, session, path) ??
      absence(project, harness, session, path);
    return complete(harness, session, verdict);
  });
  const prompt = project.fates(path).find(({ harness }) => harness === PROMPT);
  const asPrompt = prompt && verdictIn(project, PROMPT, prompt.session, path);
  if (asPrompt) harnesses.unshift(complete(PROMPT, prompt.session, asPrompt));
  return { path, kind, harnesses };
}

export function matrixOf(project: Project, cwd?: string): FileReach[] {
  return matrixRowsOf(project).map(({ path, kind }) => ({ ...whyOf(project, path, cwd), kind }));
}

/** Every instruction file and skill that any harness would read or that is meant for one. */
export function matrixRowsOf(project: Project): Omit<FileReach, 'harnesses'>[] {
  const everyHarness = new Project(project.workspace, project.root, 'all');
  const candidates = new Set([
    ...project.ownFiles(),
    ...everyHarness.ownFiles(),
    ...project.homeFiles(),
    ...everyHarness.homeFiles(),
  ]);
  return (['instructions', 'skill'] as const).flatMap((kind) =>
    [...candidates]
      .filter((path) => everyHarness.kindOf(path) === kind)
      .map((path) => ({ path, kind })),
  );
}
