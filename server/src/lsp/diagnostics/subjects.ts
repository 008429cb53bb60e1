import type { Project, Workspace } from '../../engine';
import { pathOf } from '../context';

/** A file to report on, and the project that judges it. */
type Subject = [path: string, project: Project];

/** The open files, then the closed ones whose findings they can cause. Each file comes once. */
export function subjectsOf(
  workspace: Workspace,
  openUris: Iterable<string>,
  withClosedFiles: boolean,
): Subject[] {
  const { files } = workspace;
  const open = [...openUris]
    .flatMap((uri) => pathOf(uri) ?? [])
    .map((path): Subject => [path, workspace.projectOf(path)]);
  const closed = [
    ...open.flatMap(neighboursOf),
    ...(withClosedFiles ? workspaceFilesOf(workspace) : []),
  ];
  const seen = new Set(open.map(([path]) => files.identity(path)));
  const isNew = ([path]: Subject): boolean => seen.size < seen.add(files.identity(path)).size;
  return [...open, ...closed.filter(isNew)];
}

/** What `preamble check` would check in the open folders. */
export function workspaceFilesOf(workspace: Workspace): Subject[] {
  return [...workspace.filesUnder(workspace.settings.folders)];
}

function neighboursOf([path, project]: Subject): Subject[] {
  // A file in a home serves every project, and here it is this one that matters.
  const judgeOf = (other: string): Project =>
    project.harnessesAtHome(other).length > 0 ? project : project.workspace.projectOf(other);
  try {
    return project.neighbours(path).map((other) => [other, judgeOf(other)]);
  } catch {
    // The file's own finding names the failure, which must not hide those of other files.
    return [];
  }
}
