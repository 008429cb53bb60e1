import { recordOf } from '../../engine';
import * as paths from '../../files/paths';
import type { Part } from '../../model/assembly';
import { isAsInstalled, pluginFolderOf } from '../../model/mount';
import { isVendors } from './parts';
import { holding } from './places';
import { isManifest, type PreviewState } from './setup';

/** What the panel was opened for: one file's text, a whole prompt file, a plugin, or a folder. */
export function subjectOf({
  project,
  setup,
}: PreviewState): 'file' | 'prompt' | 'plugin' | 'folder' {
  if (setup.options.file === setup.path) return 'prompt';
  const form = project.files.isFile(setup.path) ? recordOf(project, setup.path).form : undefined;
  if (form === 'settings' && setup.asInstalled && isManifest(setup.path)) return 'plugin';
  return form || project.inventory.others.includes(setup.path) ? 'file' : 'folder';
}

/** A test for "does the open file give this part?". */
export function ownIn(state: PreviewState): (part: Part) => boolean {
  const { project, setup } = state;
  const subject = subjectOf(state);
  if (subject === 'file') return holding(project, setup.path);
  if (subject !== 'plugin') return (part) => !isVendors(part);
  const folder = pluginFolderOf(setup.path);
  return (part) => isAsInstalled(part) && !!part.source && paths.isWithin(folder, part.source.path);
}
