import { filesUnder, neighboursOf, projectOf, type Project, type Workspace } from '../../engine';

/** A file to report on, and the project that judges it. */
type Judged = [path: string, project: Project];

/** The open files, then the closed ones whose findings they can cause. Each file comes once. */
export function judgedFilesOf(
  workspace: Workspace,
  openPaths: readonly string[],
  withClosedFiles: boolean,
): Judged[] {
  const { files } = workspace;
  const open = openPaths.map((path): Judged => [path, projectOf(workspace, path)]);
  const closed = [
    ...open.flatMap(judgedBeside),
    ...(withClosedFiles ? workspaceFilesOf(workspace) : []),
  ];
  const seen = new Set(open.map(([path]) => files.identity(path)));
  const isNew = ([path]: Judged): boolean => seen.size < seen.add(files.identity(path)).size;
  return [...open, ...closed.filter(isNew)];
}

/** What `preamble check` would check in the open folders. */
export function workspaceFilesOf(workspace: Workspace): Judged[] {
  return [...filesUnder(workspace, workspace.settings.folders)];
}

function judgedBeside([path, project]: Judged): Judged[] {
  // A file in a home serves every project, and here it is this one that matters.
  const judgeOf = (other: string): Project =>
    project.harnessesAtHome(other).length > 0 ? project : projectOf(project.workspace, other);
  try {
    return neighboursOf(project, path).map((other) => [other, judgeOf(other)]);
  } catch {
    // The file's own finding names the failure, which must not hide those of other files.
    return [];
  }
}
