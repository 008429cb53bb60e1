import { setImmediate } from 'node:timers/promises';
import type { Project } from '../engine/project';
import { filesUnder } from '../engine/project-files';
import { patchOf } from '../features/shared/patch';
import { Files } from '../files/files';
import { nodeDisk } from '../host/node-disk';
import { findingsOf } from '../features/check/findings';
import {
  applyEdits,
  fixesForRule,
  MOST_FIX_PASSES,
  safeFixesOf,
  type SafeFixes,
} from '../features/check/fixes';
import * as paths from '../files/paths';
import { BOM, type SourceFile } from '../files/source-file';
import { replaceFile } from '../host/replace-file';
import { t } from '../i18n';
import type { Finding } from '../model/finding';
import { ruleNamed } from './explain';
import { fromHere, targetsOf } from './places';
import { EXIT, inert, paint, print, warn } from './terminal';
import { openWorkspace, requireSoundConfig, rootsFor, type HarnessFlags } from './workspace';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** Applies safe fixes until none is left. `survey` must see the disk as it is at each call. */
export async function fixAll(
  survey: () => Iterable<[string, Project]>,
  isAsked: (finding: Finding) => boolean = () => true,
): Promise<void> {
  const refused = new Set<string>();
  const changed = new Set<string>();
  let fixed = 0;
  for (let pass = 0; pass < MOST_FIX_PASSES; pass++) {
    // All is judged before anything is written, so that no fix rests on a half-changed project.
    const plans = [...survey()].flatMap(([path, project]) => {
      const fixes = safeFixesOf(refused.has(path) ? [] : findingsOf(project, path).filter(isAsked));
      const file = fixes.count > 0 ? project.files.tryRead(path) : undefined;
      if (!file) return [];
      return [
        { file, fixes, identity: project.files.identity(path), away: leadsAway(project, path) },
      ];
    });
    // A file that was also asked for by its real path is written under that one.
    plans.sort((a, b) => Number(!!a.away) - Number(!!b.away));
    const written = new Set<string>();
    for (const { file, fixes, identity, away } of plans) {
      if (written.has(identity)) continue;
      const refusal = away ?? (await uninterrupted(() => write(file, fixes)));
      if (refusal) {
        refused.add(file.path);
        warn(t('{0} was not fixed. {1}', fromHere(file.path), refusal));
        continue;
      }
      written.add(identity);
      changed.add(identity);
      fixed += fixes.count;
    }
    if (written.size === 0) break;
  }
  if (fixed === 0) return;
  warn(t('Fixed {0} in {1}.', t('{0} findings', fixed), t('{0} files', changed.size)));
}

/** Prints the fix of every finding of one rule as a patch, and with `write` applies it. */
export async function fixRule(
  id: string,
  typed: readonly string[],
  flags: HarnessFlags & { write?: boolean },
): Promise<number> {
  const rule = ruleNamed(id).id;
  const files = new Files(nodeDisk);
  const targets = targetsOf(files, typed);
  const checked = filesUnder(openWorkspace(flags, rootsFor(files, targets), files), targets, {
    home: false,
  });
  for (const project of new Set(checked.values())) requireSoundConfig(project);
  const plans = [...checked].flatMap(([path, project]) => {
    const [file, fixes] = [files.tryRead(path), fixesForRule(findingsOf(project, path), rule)];
    return file && fixes.count > 0 ? { file, fixes, away: leadsAway(project, path) } : [];
  });
  let done = 0;
  for (const { file, fixes, away } of plans) {
    const patch = patchOf(file.text, applyEdits(file.text, fixes.edits)) ?? [];
    const lines = patch.map((line) =>
      paint(line[0] === '+' ? 'green' : line[0] === '-' ? 'red' : 'dim', inert(line)),
    );
    print(`${[paint('bold', inert(fromHere(file.path))), ...lines].join('\n')}\n\n`);
    const refusal = flags.write
      ? (away ?? (await uninterrupted(() => write(file, fixes))))
      : undefined;
    if (refusal) warn(t('{0} was not fixed. {1}', fromHere(file.path), refusal));
    else done++;
  }
  const count = t('{0} files', done);
  warn(
    flags.write
      ? t('Changed {0}.', count)
      : t('This would change {0}. Add --write to apply it.', count),
  );
  return done === plans.length ? EXIT.fine : EXIT.faults;
}

/** Gives the reason if it does not write. */
function write(file: SourceFile, { edits, removeBom }: SafeFixes): string | undefined {
  if (!file.isUtf8) return t('It is not UTF-8, so writing it would change other bytes.');
  const next = (file.hasBom && !removeBom ? BOM : '') + applyEdits(file.text, edits);
  return replaceFile(file.path, file.bytes(), Buffer.from(next));
}

/** The refusal for a file that a link takes out of its project, or out of the home that it is in. */
function leadsAway(project: Project, path: string): string | undefined {
  const { files, root, workspace } = project;
  const homes = workspace.homesOf(root).map(({ folder }) => folder);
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
async function uninterrupted<T>(work: () => T): Promise<T> {
  const stop = (signal: string): unknown => process.kill(process.pid, signal);
  for (const signal of STOP_SIGNALS) process.once(signal, stop);
  const result = work();
  await setImmediate();
  for (const signal of STOP_SIGNALS) process.off(signal, stop);
  return result;
}
