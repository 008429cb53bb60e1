// The fates of an instruction file that several harnesses have in common, worded once.
import type { Cause, Link } from '../../model/cause';
import type { MappedText } from '../../model/mapped-text';
import type { Part } from '../../model/assembly';
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { t } from '../../i18n';
import type { Session } from '../../model/harness';
import { encodingCause, isNotText } from '../../model/unreadable';

export function linkTo(session: Session, file: SourceFile): Link {
  return { at: file.firstLine(), label: paths.display(file.path, session) };
}

/** A file that is sent as `text`, by a harness that garbles what is not UTF-8. */
export function filePart(session: Session, file: SourceFile, text: MappedText): Part {
  const { at: source, label: name } = linkTo(session, file);
  const causes = isNotText(file) ? [encodingCause(file, 'garbles')] : [];
  return { kind: 'file', name, status: 'loaded', text, source, causes };
}

export function asEmpty(part: Part): Part {
  return { ...part, status: 'dropped', reason: t('It is empty.'), causes: [] };
}

/** `part`, which is `file`'s, as passed over for `winner` by a harness that has no imports. */
export function asHidden(session: Session, part: Part, file: SourceFile, winner: SourceFile): Part {
  const overriddenBy = linkTo(session, winner);
  const lost = { ...part, overriddenBy, causes: [] };
  if (wordsOf(file) === wordsOf(winner)) {
    const reason = t('It has the same text as {0}.', overriddenBy.label);
    return { ...lost, status: 'duplicate', reason };
  }
  const reason = winner.text.trim()
    ? t('{0} is read in its place.', overriddenBy.label)
    : t('{0} is read in its place, even though it is empty.', overriddenBy.label);
  const cause: Cause = {
    code: 'hidden',
    at: file.firstLine(),
    severity: 'warning',
    effect: t('never read this file'),
    reason,
    // Another harness may read this file and not the winner, so its text must stay here too.
    advice: winner.text.trim()
      ? t('Copy its text into {0}.', overriddenBy.label)
      : t('Remove {0}.', overriddenBy.label),
    related: [overriddenBy],
  };
  const isCopied = `\n${wordsOf(winner)}\n`.includes(`\n${wordsOf(file)}\n`);
  const losesNothing = !file.text.trim() || isCopied || onlyPointsTo(file, winner);
  return { ...lost, status: 'overridden', reason, causes: losesNothing ? [] : [cause] };
}

function wordsOf({ text }: SourceFile): string {
  return text.trim().replaceAll('\r\n', '\n');
}

/** A CLAUDE.md with a line `@AGENTS.md` was written for a harness that has imports, and for no other. */
function onlyPointsTo(file: SourceFile, winner: SourceFile): boolean {
  const folder = paths.dirname(file.path);
  const imports = file.text.match(/(?<!\S)@\S+/g) ?? [];
  return imports.some(
    (token) => paths.resolve(folder, token.slice(1).replace(/[.,]$/, '')) === winner.path,
  );
}
