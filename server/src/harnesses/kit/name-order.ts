import { compareCodeUnits } from '../../files/paths';
import type { Part } from '../../model/assembly';
import type { Found } from '../../model/source';

/** The order of a dictionary. */
export function compareNames(a: string, b: string): number {
  return a.localeCompare(b, 'en');
}

export function partsByName(entries: readonly Found[], compare = compareCodeUnits): Part[] {
  return entries.map(({ part }) => part).sort((a, b) => compare(a.name, b.name));
}
