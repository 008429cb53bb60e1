// What the names in one folder show: which harnesses are used there, and which other programs.
import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { walk } from '../../files/search';
import { HARNESSES } from '../../harnesses';
import { OTHER_TOOLS } from '../../harnesses/others';
import { isSkipped } from './ignored';
import { MANIFESTS, MIXED_FOLDERS, SHARED_NAMES } from './patterns';

const topOf = (place: string): string => place.split('/')[0] ?? place;
const OTHER_PLACES = OTHER_TOOLS.flatMap(({ places }) => places).map(
  (place) => [topOf(place), place] as const,
);
/** For each manifest, the name that marks its harness: `.claude-plugin`, `.github/plugin`. */
const PLUGIN_NAMES = MANIFESTS.map(
  (path) => [topOf(path), path, path.replace(/\/[^/]*$/, '')] as const,
);

function marking(names: ReadonlySet<string>): string[] {
  return HARNESSES.filter((harness) => harness.isMarkedBy(names)).map(({ id }) => id);
}

function without(names: ReadonlySet<string>, unwanted: readonly string[]): ReadonlySet<string> {
  const isAny = unwanted.some((name) => names.has(name));
  return isAny ? new Set([...names].filter((name) => !unwanted.includes(name))) : names;
}

export function marksIn(
  files: Files,
  folder: string,
  own: ReadonlySet<string>,
): { marks: string[]; ownMarks: string[]; pluginMarks?: string[] } {
  const inner = [...MIXED_FOLDERS]
    .filter((name) => own.has(name))
    .flatMap((name) =>
      files.list(paths.child(folder, name)).map((entry) => `${name}/${entry.name}`),
    );
  const plugins = PLUGIN_NAMES.filter(
    ([top, path]) => own.has(top) && files.isFile(paths.join(folder, path)),
  ).map(([, , name]) => name);
  const names = without(inner.length > 0 ? new Set([...own, ...inner]) : own, plugins);
  const marks = marking(names);
  return {
    marks,
    ownMarks: marks.length > 0 ? marking(without(names, SHARED_NAMES)) : [],
    pluginMarks: plugins.length > 0 ? marking(new Set(plugins)) : undefined,
  };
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
