// Writing a file that a fix has changed.
import { setImmediate } from 'node:timers/promises';
import { externalNote, isExternal, type Project } from '../engine';
import { type SafeFixes } from '../features/check/fixes';
import * as paths from '../files/paths';
import { BOM, type SourceFile } from '../files/source-file';
import { replaceFile } from '../host/replace-file';
import { t } from '../i18n';
import { applyEdits } from '../model/edits';
import { describeFault } from '../model/unreadable';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

export type Changes = Pick<SafeFixes, 'edits' | 'removeBom'>;

/** With its BOM. Without `file`, the edits make a new one. */
export function fixedText(file: SourceFile | undefined, { edits, removeBom }: Changes): string {
  return (file?.hasBom && !removeBom ? BOM : '') + applyEdits(file?.text ?? '', edits);
}

/** Gives the reason if it does not write. */
export function writeFixed(
  path: string,
  file: SourceFile | undefined,
  changes: Changes,
): Promise<string | undefined> {
  return uninterrupted(() =>
    replaceFile(path, file?.bytes(), Buffer.from(fixedText(file, changes))),
  );
}

/** Why no fix may touch this file, or make it. */
export function refusalFor(project: Project, path: string): string | undefined {
  const file = project.files.read(path);
  if (file.fault && file.fault !== 'missing') return String(describeFault(file));
  if (!file.fault && !file.isUtf8)
    return t('It is not UTF-8, so writing it would change other bytes.');
  const isForeign = !file.fault && isExternal(project, path);
  return leadsAway(project, path) ?? (isForeign ? String(externalNote(project, path)) : undefined);
}

/** The refusal for a file that a link takes out of its project, or out of the home that it is in. */
function leadsAway(project: Project, path: string): string | undefined {
  const { files, root } = project;
  const homes = project.homes.map(({ folder }) => folder);
  const places = [root, ...homes].map((place) => ({ place, real: files.realPath(place) }));
  const real = files.realPath(path);
  const innermost = (inner: string, by: 'place' | 'real'): string | undefined =>
    places
      .filter((each) => paths.isWithin(each[by], inner))
      .sort((a, b) => b[by].length - a[by].length)[0]?.real;
  const [from, to] = [innermost(path, 'place'), innermost(real, 'real')];
  if (real === path || (from !== undefined && from === to)) return undefined;
  return t('A link leads from it to {0}. To fix that file, give its path.', real);
}

/** A signal to stop takes effect after the work, so that it leaves no draft behind. */
export async function uninterrupted<T>(work: () => T): Promise<T> {
  const stop = (signal: string): unknown => process.kill(process.pid, signal);
  for (const signal of STOP_SIGNALS) process.once(signal, stop);
  const result = work();
  await setImmediate();
  for (const signal of STOP_SIGNALS) process.off(signal, stop);
  return result;
}
