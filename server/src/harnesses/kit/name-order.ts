import { compareCodeUnits } from '../../files/paths';
import type { Part } from '../../model/assembly';
import type { Found } from '../../model/source';

const PLAIN_NAME = /^[a-z0-9.-]*$/;

/** The order of `localeCompare`. Plain names sort the same by code units, which spares loading a collator. */
export function compareNames(a: string, b: string): number {
  return PLAIN_NAME.test(a) && PLAIN_NAME.test(b)
    ? compareCodeUnits(a, b)
    : a.localeCompare(b, 'en');
}

export function partsByName(entries: readonly Found[], compare = compareCodeUnits): Part[] {
  return entries.map(({ part }) => part).sort((a, b) => compare(a.name, b.name));
}
