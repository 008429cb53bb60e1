// The filter by status, which the Explorer view and the panel's Reach tab share.
import type { FileView, Status } from '../../../server/src/protocol';

export type Filter = 'all' | 'failures' | Status;

export interface FilterChoice {
  readonly id: Filter;
  readonly label: string;
  readonly count: number;
}

export function passes({ status, isFailure }: FileView, filter: Filter): boolean {
  return filter === 'all' || (filter === 'failures' ? isFailure : filter === status);
}

/** The two that are always there, with the labels given, then each status that some file has. */
export function filtersOf(
  files: readonly FileView[],
  all: string,
  failures: string,
): FilterChoice[] {
  const labels = new Map<Filter, string>([
    ['all', all],
    ['failures', failures],
    ...files.map(({ status, statusLabel }) => [status, statusLabel] as const),
  ]);
  return [...labels].map(([id, label]) => ({
    id,
    label,
    count: files.filter((file) => passes(file, id)).length,
  }));
}
