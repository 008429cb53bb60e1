import { isAdvice } from '../../rules';
import { repositoryPath, repositoryRoot } from '../places';
import { regionOf, uncheckedLine, type Results } from '../results';
import { inert, inertLines } from '../terminal';

const COMMANDS = { error: 'error', warning: 'warning', info: 'notice' } as const;

const escapeData = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);

/** GitHub Actions' workflow commands, which show as annotations. */
export function github(results: Results): string {
  const { files, findings } = results;
  const root = repositoryRoot(files);
  const unchecked = escapeData(inert(uncheckedLine(results)));
  const annotations = findings
    .toSorted((a, b) => Number(isAdvice(a)) - Number(isAdvice(b)))
    .map(({ at, severity, message, rule }) => {
      const { line, column, endLine, endColumn } = regionOf(files, at);
      const properties = {
        file: repositoryPath(root, at.path) ?? at.path,
        line,
        endLine,
        // GitHub takes columns only for a range on one line.
        ...(line === endLine && { col: column, endColumn }),
        title: rule,
      };
      const pairs = Object.entries(properties).map(
        ([name, value]) => `${name}=${inert(escapeProperty(String(value)))}`,
      );
      // GitHub keeps ten annotations of a kind, and shows the rest in the log without their place.
      const text = `${inert(properties.file)}:${line}: ${inertLines(message)}`;
      return `::${COMMANDS[severity]} ${pairs.join(',')}::${escapeData(text)}\n`;
    });
  return (unchecked && `::notice title=Preamble::${unchecked}\n`) + annotations.join('');
}
