import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import type { Part } from '../../model/assembly';
import type { MappedText } from '../../model/mapped-text';
import { filePart } from '../../model/parts';
import type { Session } from '../../model/session';
import { encodingCause } from '../../model/unreadable';
import { homeOf } from './config';

/** It sends instructions in their composed form and without zero-width spaces. In its home, only UTF-8. */
export function instructionPart(session: Session, file: SourceFile, text?: MappedText): Part {
  const part = filePart(session, file, text);
  if (!file.isUtf8 && paths.isWithin(homeOf(session), file.path))
    return { ...part, status: 'dropped', causes: [encodingCause(file, 'drops')] };
  const composed = part.text.replace(/\u200b|\P{M}\p{M}+/gu, ([found]) =>
    found === '\u200b' ? '' : found.normalize('NFC'),
  );
  return { ...part, text: composed };
}
