import { compareCodeUnits } from '../../files/paths';

const PLAIN_NAME = /^[a-z0-9.-]*$/;

/** The order of `localeCompare`. Plain names sort the same by code units, which spares loading a collator. */
export function compareNames(a: string, b: string): number {
  return PLAIN_NAME.test(a) && PLAIN_NAME.test(b)
    ? compareCodeUnits(a, b)
    : a.localeCompare(b, 'en');
}
