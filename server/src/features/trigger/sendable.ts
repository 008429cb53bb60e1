// What may leave the machine.
import {
  assemblyOf,
  isExternal,
  Project,
  withEmptyRoot,
  withoutHome,
  Workspace,
} from '../../engine';
import type { Disk } from '../../files/disk';
import { editedDisk } from '../../files/edited-disk';
import { Files } from '../../files/files';
import { isSent, originsOf, partsOf, type Part } from '../../model/assembly';
import type { Harness } from '../../model/harness';

/**
 * The project on a disk where no other file can be read, so that none can reach a request by any
 * route. With `home`, the user's own files and variables stay, and only external files go. It
 * follows no later change.
 */
export function sendableOf(project: Project, home: boolean, installs: readonly string[]): Project {
  const judge = home ? project : withoutHome(project);
  const isAtHome = (path: string): boolean =>
    project.config.home === undefined && project.harnessesAtHome(path).length > 0;
  const whole = editedDisk(project.files, new Map());
  const disk: Disk = {
    ...whole,
    read: (path) =>
      isExternal(judge, path) || (!home && isAtHome(path))
        ? { fault: 'missing' }
        : whole.read(path),
  };
  const { settings } = project.workspace;
  const machine = home ? settings.machine : { ...settings.machine, env: {} };
  const workspace = new Workspace(new Files(disk), { ...settings, machine, installs });
  return new Project(workspace, project.root, project.added);
}

/**
 * Whether a part holds one of the user's files only because the project points to it. An import of
 * `~/.claude/settings.json` would send the keys in there.
 */
export function pointerTestOf(project: Project, harness: Harness): (part: Part) => boolean {
  const { files, root } = project;
  const emptied = new Project(withEmptyRoot(project), root, project.added);
  const keyOf = ({ kind }: Part, path: string): string => `${kind} ${files.identity(path)}`;
  const usual = new Set(
    partsOf(assemblyOf(harness, emptied.session(harness)))
      .filter((part) => isSent(part) || part.status === 'omitted')
      .flatMap((part) => originsOf(part).map((path) => keyOf(part, path))),
  );
  const alone = withoutHome(project);
  return (part) =>
    originsOf(part).some(
      (path) => !usual.has(keyOf(part, path)) && isExternal(alone, files.realPath(path)),
    );
}
