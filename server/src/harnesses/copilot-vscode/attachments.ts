// How a file that is sent whole stands in the system message.
import type { SourceFile } from '../../files/source-file';
import { isSent, type Part } from '../../model/assembly';
import { MappedText } from '../../model/mapped-text';
import { filePart, sameTextAs } from '../../model/parts';
import type { Session } from '../../model/session';
import { unlessEmpty } from '../kit/instruction-parts';
import { isCurrent } from './config';

/** With its frontmatter, and without the white space at either end. */
export function attachment(session: Session, file: SourceFile): Part {
  return unlessEmpty({
    ...filePart(session, file, MappedText.of(file).trim()),
    prefix: `<attachment filePath=${JSON.stringify(file.path)}>\n`,
    suffix: '\n</attachment>',
  });
}

/** Of the files with one text, only the first is sent. */
export function withoutCopies(
  session: Session,
  parts: readonly Part[],
  earlier: readonly Part[] = [],
): Part[] {
  if (!isCurrent(session)) return [...parts];
  const sent = earlier.filter((part) => part.kind === 'file' && isSent(part));
  const firsts = new Map(sent.map((part) => [part.text.text, part]));
  return parts.map((part) => {
    if (!isSent(part)) return part;
    const first = firsts.get(part.text.text);
    if (first?.source) return { ...part, ...sameTextAs({ at: first.source, label: first.name }) };
    firsts.set(part.text.text, part);
    return part;
  });
}
