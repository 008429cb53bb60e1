// What may leave the machine.
import { isExternal, Project, withoutHome, Workspace } from '../../engine';
import type { Disk } from '../../files/disk';
import { editedDisk } from '../../files/edited-disk';
import { Files } from '../../files/files';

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
