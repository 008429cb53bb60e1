// What is wrong with the way in which a group reaches a harness.
import * as paths from '../../files/paths';
import { indexBy } from '../../lists';
import type { Arrival, Group } from './group';

export type FaultCode =
  | 'missing'
  /** Missing too, but the model is told where to read it. */
  | 'pointer'
  | 'twice'
  | 'early'
  | 'start-only';

export interface Fault {
  readonly code: FaultCode;
  readonly path: string;
  /** How many passages or skills it befalls. */
  readonly count: number;
}

/** Two files may well share a shorter line, such as a command. */
const SHORTEST_REPEAT = 40;

export function isLoss({ code }: Fault): boolean {
  return code === 'missing' || code === 'pointer';
}

/** `source` is where the group's text lies by now. */
export function faultsOf(group: Group, arrival: Arrival, source?: string): Fault[] {
  const { counts, early, needsStart, text = '' } = arrival;
  const isNamed = (path: string): boolean => text.includes(paths.relativePosix(group.folder, path));
  const isPointedAt = (path: string): boolean =>
    group.kind === 'rule'
      ? [...group.paths, source ?? path].some(isNamed)
      : !group.paths.includes(path) && isNamed(path);
  return [...indexBy(group.wanted, ([, path]) => path)].flatMap(([path, entries]) => {
    const keys = entries.map(([key]) => key);
    const missing = keys.filter((key) => !counts.has(key));
    const twice = keys.filter((key) => (counts.get(key) ?? 0) > 1);
    const isRepeat = (key: string): boolean =>
      2 * twice.length >= keys.length || key.length >= SHORTEST_REPEAT;
    const tooSoon = keys.filter((key) => early?.has(key));
    const all: [FaultCode, number][] = [
      [missing.length > 0 && isPointedAt(path) ? 'pointer' : 'missing', missing.length],
      ['twice', twice.filter(isRepeat).length],
      ['early', 2 * tooSoon.length > keys.length ? tooSoon.length : 0],
      ['start-only', Number(!!needsStart && missing.length < keys.length)],
    ];
    return all.flatMap(([code, count]) => (count > 0 ? { code, path, count } : []));
  });
}

/** Whether the harness gets less than it did, or a file that a clone does not have. */
export function isHarmed(group: Group, before: Arrival, after: Arrival): boolean {
  const had = [...group.wanted.keys(), ...(group.own?.keys() ?? [])].filter((key) =>
    before.counts.has(key),
  );
  return (
    had.some((key) => !after.counts.has(key)) ||
    (!faultsOf(group, before).some(isLoss) && !!after.needsStart && !before.needsStart) ||
    (!!after.isCut && !before.isCut && !!before.text) ||
    [...(after.unshared ?? [])].some((path) => !before.unshared?.has(path))
  );
}
