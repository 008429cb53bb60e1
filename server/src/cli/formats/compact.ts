import type { Files } from '../../files/files';
import { plainText } from '../../i18n';
import type { Finding } from '../../model/finding';
import { placeOf } from '../places';
import { uncheckedLine, type Results } from '../results';
import { inert, warn } from '../terminal';

/** One line a finding. The extension's problem matcher reads this shape, and shows no Markdown. */
export function compact(results: Results): string {
  const { files, findings, unchecked } = results;
  // Programs take each line of the output for a finding.
  if (unchecked.length > 0) warn(uncheckedLine(results));
  return findings.map((finding) => findingLine(files, finding)).join('');
}

export function findingLine(files: Files, { at, severity, message, rule }: Finding): string {
  return `${inert(`${placeOf(files, at)}: ${severity}: ${plainText(message)} [${rule}]`)}\n`;
}
