// What the names in one folder show: which harnesses are used there, and which other programs.
import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { walk } from '../../files/search';
import { HARNESSES } from '../../harnesses';
import { OTHER_TOOLS } from '../../harnesses/others';
import type { Harness } from '../../model/harness';
import { isSkipped } from './ignored';
import { MANIFESTS, manifestsOf, MIXED_FOLDERS, SHARED_NAMES } from './patterns';

const topOf = (place: string): string => place.split('/')[0] ?? place;
const OTHER_PLACES = OTHER_TOOLS.flatMap(({ places }) => places).map(
  (place) => [topOf(place), place] as const,
);

/** A file or folder that only one who uses the harness would have. */
export interface Mark {
  readonly harness: string;
  readonly path: string;
  /** Whether it is missing from a fresh clone. */
  readonly isIgnored: boolean;
}

export interface FolderMarks {
  readonly marks: Mark[];
  /** Whether an agent may start here: it has a harness's files, shared ones included. */
  readonly isWorking: boolean;
  /** Whether it holds the manifest of a plugin or a marketplace. */
  readonly isPlugin: boolean;
}

export function marksIn(
  files: Files,
  root: string,
  folder: string,
  own: ReadonlySet<string>,
): FolderMarks {
  const inner = [...MIXED_FOLDERS]
    .filter((name) => own.has(name))
    .flatMap((name) =>
      files.list(paths.child(folder, name)).map((entry) => `${name}/${entry.name}`),
    );
  const manifests = MANIFESTS.filter(
    (path) => own.has(topOf(path)) && files.isFile(paths.join(folder, path)),
  );
  const holders = manifests.map((path) => path.replace(/\/[^/]*$/, ''));
  const names = without(inner.length > 0 ? new Set([...own, ...inner]) : own, holders);
  const marked = HARNESSES.filter((harness) => harness.isMarkedBy(names));
  const markAt = ({ id }: Harness, name: string): Mark => {
    const path = paths.join(folder, name);
    return { harness: id, path, isIgnored: isLocal(files, root, path) };
  };
  const marks = [
    ...marked.flatMap((harness) =>
      namesMarking(harness, without(names, SHARED_NAMES)).map((name) => markAt(harness, name)),
    ),
    ...manifests.flatMap((name) =>
      HARNESSES.filter((harness) => manifestsOf(harness).includes(name)).map((harness) =>
        markAt(harness, name),
      ),
    ),
  ];
  return { marks, isWorking: marked.length > 0, isPlugin: manifests.length > 0 };
}

function without(names: ReadonlySet<string>, unwanted: readonly string[]): ReadonlySet<string> {
  const isAny = unwanted.some((name) => names.has(name));
  return isAny ? new Set([...names].filter((name) => !unwanted.includes(name))) : names;
}

/** Each name that marks it alone, or without which the others would not. */
function namesMarking(harness: Harness, names: ReadonlySet<string>): string[] {
  if (!harness.isMarkedBy(names)) return [];
  const alone = [...names].filter((name) => harness.isMarkedBy(new Set([name])));
  return alone.length > 0
    ? alone
    : [...names].filter((name) => !harness.isMarkedBy(without(names, [name])));
}

/** Git keeps no folder for its own sake, so one whose entries are all ignored is in no clone. */
function isLocal(files: Files, root: string, path: string): boolean {
  const isFolder = files.isFolder(path);
  const entries = isFolder ? files.list(path) : [];
  return (
    isSkipped(files, root, path, isFolder) ||
    (entries.length > 0 &&
      entries.every(({ name, kind }) =>
        isSkipped(files, root, paths.child(path, name), kind === 'folder'),
      ))
  );
}

export function otherFilesIn(
  files: Files,
  root: string,
  folder: string,
  names: ReadonlySet<string>,
): string[] {
  return OTHER_PLACES.filter(([top]) => names.has(top))
    .map(([, place]) => paths.join(folder, place))
    .flatMap((path) =>
      files.isFile(path)
        ? path
        : walk(files, path, { takes: (name) => /\.(?:md|txt)$/.test(name) }),
    )
    .filter((path) => !isSkipped(files, root, path, false));
}
