// Path functions that take their flavour from the path, so Windows paths work on any host.
import path from 'node:path';

const WINDOWS_ROOT = /^(?:[A-Za-z]:(?:[\\/]|$)|\\\\)/;

function flavourOf(anyPath: string): path.PlatformPath {
  return anyPath[0] !== '/' && WINDOWS_ROOT.test(anyPath) ? path.win32 : path.posix;
}

export function separatorOf(absolute: string): string {
  return flavourOf(absolute).sep;
}

export function join(base: string, ...segments: string[]): string {
  return flavourOf(base).join(base, ...segments);
}

/** `join` for one name out of a listing, which needs no normalising. */
export function child(folder: string, name: string): string {
  const separator = separatorOf(folder);
  return folder.endsWith(separator) ? folder + name : folder + separator + name;
}

/** `target` as a normal absolute path, from the absolute `base`. VS Code's `c:` becomes a terminal's `C:`. */
export function resolve(base: string, target = '.'): string {
  const whole = flavourOf(base).resolve(base, target);
  return whole[1] === ':' ? whole.charAt(0).toUpperCase() + whole.slice(1) : whole;
}

export function dirname(absolute: string): string {
  return flavourOf(absolute).dirname(absolute);
}

export function basename(absolute: string): string {
  return flavourOf(absolute).basename(absolute);
}

export function extname(anyPath: string): string {
  return flavourOf(anyPath).extname(anyPath);
}

export function isAbsolute(anyPath: string): boolean {
  return flavourOf(anyPath).isAbsolute(anyPath);
}

/** With the platform's separators, as a harness would print it. */
export function relative(from: string, to: string): string {
  return flavourOf(from).relative(from, to);
}

/** With forward slashes, for globs and messages. */
export function relativePosix(from: string, to: string): string {
  if (from[0] === '/' && to[from.length] === '/' && to.startsWith(from)) {
    return to.slice(from.length + 1);
  }
  return relative(from, to).replaceAll(separatorOf(from), '/');
}

export function isWindows(absolute: string): boolean {
  return flavourOf(absolute) === path.win32;
}

/** Whether a program that wrote `written` in its settings meant this path. */
export function isSame(absolute: string, written: string): boolean {
  const plain = (each: string): string => each.replaceAll('\\', '/').toLowerCase();
  return isWindows(absolute) ? plain(absolute) === plain(written) : absolute === written;
}

/** Whether `inner` is `folder` or lies below it. */
export function isWithin(folder: string, inner: string): boolean {
  const prefix = child(folder, '');
  const candidate = child(inner, '');
  return isWindows(folder)
    ? candidate.toLowerCase().startsWith(prefix.toLowerCase())
    : candidate.startsWith(prefix);
}

/** The folder itself, then each one above it. */
export function ancestors(folder: string): string[] {
  const chain = [folder];
  for (let above = dirname(folder); above !== chain.at(-1); above = dirname(above)) {
    chain.push(above);
  }
  return chain;
}

/** The folders from `top` down to `bottom`, both included. */
export function descent(top: string, bottom: string): string[] {
  return ancestors(bottom)
    .filter((folder) => isWithin(top, folder))
    .reverse();
}

/** A path as people know it: from the project's root, else from `~`, else whole. */
export function display(absolute: string, places: { root: string; home: string }): string {
  if (isWithin(places.root, absolute)) return relativePosix(places.root, absolute) || '.';
  if (isWithin(places.home, absolute)) return `~/${relativePosix(places.home, absolute)}`;
  return absolute;
}

/** Orders by UTF-16 code units, the same in every locale. */
export function compareCodeUnits(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
