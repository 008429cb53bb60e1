// Ways of finding files that several harnesses have in common.
import { t } from '../i18n';
import type { ReadFault } from './disk';
import type { Files } from './files';
import { LIMITS } from './limits';
import * as paths from './paths';

/** The nearest folder, from `cwd` up, that holds one of the markers. */
export function findRoot(
  files: Files,
  cwd: string,
  markers: readonly string[] = ['.git'],
): string | undefined {
  return paths
    .ancestors(cwd)
    .find((folder) => markers.some((marker) => files.exists(paths.join(folder, marker))));
}

/** An absolute path for one that may be relative or start with `~/`. */
export function expandPath(path: string, base: string, home: string): string {
  return /^~(?:[\\/]|$)/.test(path)
    ? paths.resolve(home, `.${path.slice(1)}`)
    : paths.resolve(base, path);
}

export interface WalkOptions {
  /** How many folders deep to go below the root. */
  readonly depth?: number;
  readonly skipsFolder?: (name: string, parent: string) => boolean;
  readonly takes: (name: string, depth: number) => boolean;
}

/**
 * The files below `root`, depth first in code-unit order, through links but into each folder once
 * on a way down. A link that is broken or loops is among them, so that it can be reported.
 */
export function walk(files: Files, root: string, options: WalkOptions): string[] {
  const found: string[] = [];
  const above = new Set<string>();
  let folders = 0;
  const visit = (folder: string, depth: number): void => {
    const identity = files.identity(folder);
    if (above.has(identity)) return;
    if (++folders > LIMITS.folders) {
      throw new RangeError(t('{0} holds more than {1} folders.', root, LIMITS.folders));
    }
    above.add(identity);
    for (const { name, kind } of files.list(folder)) {
      const path = paths.child(folder, name);
      if (kind === 'folder' || (kind === 'link' && files.isFolder(path))) {
        const mayDescend = depth < (options.depth ?? Infinity);
        if (mayDescend && !options.skipsFolder?.(name, folder)) visit(path, depth + 1);
      } else if (options.takes(name, depth)) {
        found.push(path);
      }
    }
    above.delete(identity);
  };
  visit(root, 0);
  return found;
}

/** Whether there is simply no file, which every harness passes over and nobody need hear of. */
export function isAbsent({ fault }: { fault?: ReadFault['fault'] }): boolean {
  return fault === 'missing' || fault === 'folder';
}

export function isLinkLoop(files: Files, path: string): boolean {
  return !files.exists(path) && files.read(path).fault === 'link-loop';
}

/** Whether anything that a harness would try to read is there, without depending on its text. */
export function isPresent(files: Files, path: string): boolean {
  if (files.exists(path)) return !files.isFolder(path);
  return !isAbsent(files.read(path));
}
