// Paths as the user types them, and places as a terminal shows them.
import { Files } from '../files/files';
import * as paths from '../files/paths';
import { findRoot } from '../files/search';
import type { Location } from '../files/source-file';
import { t } from '../i18n';
import { UsageError } from './terminal';

export function absolute(path: string): string {
  return paths.resolve(process.cwd(), path);
}

export function existingPath(files: Files, typed: string): string {
  const path = absolute(typed);
  if (files.exists(path) || files.isLink(path)) return path;
  throw new UsageError(t('{0} does not exist.', typed));
}

/** A path as the user would type it from here. */
export function fromHere(path: string): string {
  return paths.isWithin(process.cwd(), path) ? paths.relative(process.cwd(), path) || '.' : path;
}

/** The folder that `--cwd` names, as a program started there would see it. */
export function workingFolder(files: Files, cwd: string | undefined): string {
  const folder = absolute(cwd ?? '.');
  if (!files.isFolder(folder)) throw new UsageError(t('{0} is not a folder.', cwd ?? folder));
  return files.realPath(folder);
}

/** Lines and columns count from 1. */
export interface Point {
  readonly path: string;
  readonly line: number;
  readonly column: number;
}

export function pointOf(files: Files, { path, start }: Pick<Location, 'path' | 'start'>): Point {
  const position = start > 0 ? files.tryRead(path)?.positionAt(start) : undefined;
  return { path, line: (position?.line ?? 0) + 1, column: (position?.character ?? 0) + 1 };
}

export function placeOf(files: Files, at: Location): string {
  const { line, column } = pointOf(files, at);
  return `${fromHere(at.path)}:${line}:${column}`;
}

/** The working folder is a real path, but a typed one may reach the same project through a link. */
export function asKnownFrom(files: Files, root: string, path: string): string {
  const real = paths.child(files.realPath(paths.dirname(path)), paths.basename(path));
  return !paths.isWithin(root, path) && paths.isWithin(root, real) ? real : path;
}

/** By default, the working folder. */
export function targetsOf(files: Files, typed: readonly string[]): string[] {
  return (typed.length > 0 ? typed : ['.']).map((path) => existingPath(files, path));
}

export function isUnder(targets: readonly string[], path: string): boolean {
  return targets.some((target) => paths.isWithin(target, path));
}

/** Code hosts place a finding by its path from the top of the repository, wherever the job runs. */
export function repositoryRoot(files: Files): string {
  return findRoot(files, process.cwd(), ['.git']) ?? process.cwd();
}

/** Nothing for a file outside the repository. */
export function repositoryPath(root: string, path: string): string | undefined {
  return paths.isWithin(root, path) ? paths.relativePosix(root, path) : undefined;
}
