// The fates of an instruction file that several harnesses have in common, worded once.
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { msg, type Message } from '../../i18n';
import { distinctBy } from '../../lists';
import { isSent, type Part } from '../../model/assembly';
import type { Cause, Link } from '../../model/cause';
import { linkTo, sameTextAs } from '../../model/parts';
import type { Session } from '../../model/session';
import type { Found, Source } from '../../model/source';

/** The part as it is, unless it has no text. */
export function unlessEmpty(part: Part): Part {
  return part.text.length > 0 ? part : asEmpty(part);
}

/** Of the files of each source, the first that `wins` hides the rest. */
export function oneOfEachSource(
  session: Session,
  found: readonly Found[],
  wins: (each: Found) => boolean,
): Found[] {
  const winners = new Map<Source, SourceFile>();
  return found.flatMap((each) => {
    const { source, file, part } = each;
    const winner = winners.get(source);
    if (winner) return file ? { ...each, part: asHidden(session, part, file, winner) } : [];
    if (file && wins(each)) winners.set(source, file);
    return each;
  });
}

/** For each file the first part that is sent, or else the first. */
export function bestOfEachFile(parts: readonly Part[]): Set<Part> {
  const sentFirst = [...parts.filter(isSent), ...parts];
  return new Set(distinctBy(sentFirst, ({ source }) => source?.path));
}

/** For a harness that gives up on all of its files when it cannot read one. */
export function allLostTo(decidedBy: Link, reason: Message, parts: readonly Part[]): Part[] {
  return parts.map((part) =>
    isSent(part) ? { ...part, status: 'dropped', reason, decidedBy, causes: [] } : part,
  );
}

export function asEmpty(part: Part): Part {
  return { ...part, status: 'dropped', reason: msg('It is empty.'), causes: [] };
}

/** `part`, which is `file`'s, as passed over for `winner` by a harness that has no imports. */
export function asHidden(session: Session, part: Part, file: SourceFile, winner: SourceFile): Part {
  const overriddenBy = linkTo(session, winner);
  const lost = { ...part, overriddenBy, causes: [] };
  if (wordsOf(file) === wordsOf(winner)) return { ...part, ...sameTextAs(overriddenBy) };
  const reason = winner.text.trim()
    ? msg('{0} is read in its place.', overriddenBy.label)
    : msg('{0} is read in its place, even though it is empty.', overriddenBy.label);
  const cause: Cause = {
    code: 'hidden',
    at: file.firstLine(),
    severity: 'warning',
    effect: msg('never read this file'),
    reason,
    // Another harness may read this file and not the winner, so its text must stay here too.
    advice: winner.text.trim()
      ? msg('Copy its text into {0}.', overriddenBy.label)
      : msg('Remove {0}.', overriddenBy.label),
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
