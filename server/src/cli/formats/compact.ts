import { placeOf } from '../places';
import type { Results } from '../results';
import { inert } from '../terminal';

/** One line a finding. The extension's problem matcher reads this shape. */
export function compact({ files, findings }: Results): string[] {
  return findings.map(
    ({ at, severity, message, rule }) =>
      `${inert(`${placeOf(files, at)}: ${severity}: ${message} [${rule}]`)}\n`,
  );
}
