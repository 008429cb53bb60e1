// The one answer to who reads a project: the harnesses that apply, and the evidence for each.
import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { HARNESSES } from '../../harnesses';
import { distinctBy } from '../../lists';
import { partsOf, type Status } from '../../model/assembly';
import type { Harness } from '../../model/harness';
import type { Install } from '../../model/mount';
import type { Session } from '../../model/session';
import { baseAssemblyOf, catalogsOf } from '../runs/assemble';
import type { Inventory } from './inventory';

/** Why a harness applies, strongest first. */
export const EVIDENCE = [
  /** By `--harness`, or by the config's `harnesses`. */
  'named',
  /** Its own files are in the project. */
  'files',
  /** It installs the project's plugin or marketplace as that stands. */
  'installs',
  /** Its own files are in this checkout only, as they are ignored. */
  'ignored-files',
  /** Its home is on this machine, and it reads a file of the project. */
  'home',
  'assumed',
] as const;
export type Evidence = (typeof EVIDENCE)[number];

export interface Use {
  readonly harness: Harness;
  readonly evidence: Evidence;
  /** The config, the own file, the manifest, the home, or the file for which it is assumed. */
  readonly path?: string;
}

/** What detection asks of a project. */
interface Subject {
  readonly files: Files;
  readonly root: string;
  readonly inventory: Inventory;
  readonly ownInstalls: readonly Install[];
  session(harness: Harness, request?: { cwd: string }): Session;
  owns(path: string): boolean;
}

const UNREAD: readonly Status[] = ['unseen', 'disabled', 'not-modelled'];

/** For a project that names no harness. Each comes once, with its strongest evidence. */
export function detectedUses(project: Subject, asksHomes: boolean): Use[] {
  const found: Use[] = [];
  const add = (evidence: Evidence, signOf: (harness: Harness) => string | undefined): void => {
    for (const harness of HARNESSES) {
      const path = found.some((use) => use.harness === harness) ? undefined : signOf(harness);
      if (path !== undefined) found.push({ harness, evidence, path });
    }
  };
  const { marks, plugins } = project.inventory;
  const markOf = ({ id }: Harness, isIgnored: boolean): string | undefined =>
    marks.find((mark) => mark.harness === id && mark.isIgnored === isIgnored)?.path;
  add('files', (harness) => markOf(harness, false));
  add('installs', (harness) => installedManifest(project, harness));
  add('ignored-files', (harness) => markOf(harness, true));
  if (asksHomes) add('home', (harness) => readingHome(project, harness));

  const isCollection = plugins.length === 0 && project.ownInstalls.length > 0;
  const defaults = HARNESSES.filter(
    (harness) =>
      found.length === 0 && (harness.isDefault || (isCollection && harness.isCollectionDefault)),
  );
  add('assumed', (harness) => assumingFile(project, harness));
  const guesses = defaults.map((harness): Use => ({ harness, evidence: 'assumed' }));
  return distinctBy([...found, ...guesses], ({ harness }) => harness);
}

/** The manifest from which it installs a plugin. One that it refuses whole is no sign of use. */
function installedManifest(project: Subject, harness: Harness): string | undefined {
  return project.ownInstalls
    .map((install) => harness.mount?.(project.session(harness), install))
    .find((mounted) => mounted?.sources.some(({ mount }) => mount?.plugin))?.configFiles[0];
}

/** Its home, if that exists and it reads a file of the project where that file lies. */
function readingHome(project: Subject, harness: Harness): string | undefined {
  const { files, root } = project;
  const home = harness.homeOf(project.session(harness));
  if (!files.isFolder(home)) return undefined;
  const realRoot = files.identity(root);
  const isOwn = (path: string): boolean =>
    paths.isWithin(root, path)
      ? project.owns(path)
      : paths.isWithin(realRoot, files.identity(path));
  const readsFrom = (cwd: string): boolean => {
    const session = project.session(harness, { cwd });
    const listsOne = catalogsOf(harness, session).some((catalog) =>
      catalog.present.some(
        (source) => !source.off && !source.mount && catalog.pathsIn(source).some(isOwn),
      ),
    );
    return (
      listsOne ||
      partsOf(baseAssemblyOf(harness, session)).some(
        (part) =>
          !UNREAD.includes(part.status) && !part.mount && part.source && isOwn(part.source.path),
      )
    );
  };
  return project.inventory.workingFolders.some(readsFrom) ? home : undefined;
}

function assumingFile({ files, inventory }: Subject, { assumedBy }: Harness): string | undefined {
  if (assumedBy === undefined) return undefined;
  const folder = inventory.workingFolders.find((each) =>
    files.list(each).some(({ name }) => name === assumedBy),
  );
  return folder && paths.child(folder, assumedBy);
}
