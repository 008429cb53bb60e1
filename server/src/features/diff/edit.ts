// What an agent is told after it has edited some files.
import { filesUnder, ownFilesOf, Project, projectOf, type Workspace } from '../../engine';
import { Files } from '../../files/files';
import type { Finding } from '../../model/finding';
import type { Harness } from '../../model/harness';
import { everyFinding } from '../check/findings';
import { ProofError } from '../shared/proof-error';
import { atRevision } from './revision';
import { findingsAfter } from './since';

/** The errors and warnings, in any file, that would go if these files were as last committed. */
export function findingsOfEdit(
  workspace: Workspace,
  agent: Harness,
  edited: readonly [string, ...string[]],
): Finding[] {
  const { files } = workspace;
  const judge = (project: Project): Project => new Project(workspace, project.root, [agent.id]);
  const project = judge(projectOf(workspace, edited[0]));
  const targets = [project.root, ...edited.filter((path) => files.exists(path))];
  const checked = [...filesUnder(workspace, targets, { home: false })].map(
    ([path, each]) => [path, judge(each)] as const,
  );
  const earlier = workspace.after(committedTexts(project, edited)).files;
  return findingsAfter(earlier, new Map(checked), everyFinding).filter(
    ({ severity }) => severity !== 'info',
  );
}

/** A file that git does not keep counts as new. */
function committedTexts(project: Project, edited: readonly string[]): Map<string, string | null> {
  const { files } = project;
  const own = new Set(ownFilesOf(project).map((path) => files.identity(path)));
  const textsIn = (earlier?: Files): Map<string, string | null> =>
    new Map(
      edited.map((path) => {
        const isKept = own.has(files.identity(path)) || !files.exists(path);
        const file = isKept ? earlier?.tryRead(path) : undefined;
        return [files.realPath(path), file?.bytes().toString() ?? null];
      }),
    );
  try {
    return atRevision(project, 'HEAD', (disk) => textsIn(new Files(disk)));
  } catch (error) {
    if (error instanceof ProofError) return textsIn();
    throw error;
  }
}
