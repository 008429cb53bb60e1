// Of the kinds of context file, only the first that has any text is sent.
import { framingPart, isSent, type Budget, type Part } from '../../model/assembly';
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { t } from '../../i18n';
import type { Session } from '../../model/harness';
import { countCodePoints } from '../kit/code-points';
import { asEmpty, asHidden, filePart, linkTo } from '../kit/instruction-parts';
import { encodingCause, isAbsent, unreadablePart } from '../../model/unreadable';
import { kindsOf, type Kind } from './context-kinds';
import { blockOf } from './invisible';
import { strippedTextOf } from './read-text';
import { capped, SETTING, wireTextOf, type Cap } from './size-cap';

/** A file's part before any cut, or why it has no text to give. */
export function readPart(session: Session, file: SourceFile): Part {
  const part = filePart(session, file, strippedTextOf(file));
  if (!file.isUtf8) return { ...part, status: 'dropped', causes: [encodingCause(file, 'drops')] };
  return part.text.length > 0 ? part : asEmpty(part);
}

export function contextFilesOf(session: Session, cap: Cap): { parts: Part[]; budget: Budget } {
  const reader = new Reader(session, cap);
  const parts = kindsOf(session).flatMap((kind) => reader.partsOf(kind));
  const shares = reader.wanted.map((part) => {
    return { label: part.name, path: part.source?.path, size: countCodePoints(wireTextOf(part)) };
  });
  const { limit, setting } = cap;
  return {
    parts,
    budget: {
      channel: 'instructions',
      name: SETTING,
      unit: 'characters',
      limit,
      shares,
      setAt: setting?.at,
    },
  };
}

class Reader {
  /** What is to be sent, before any cut. */
  readonly wanted: Part[] = [];
  /** The files that were taken, blocked ones included. */
  private readonly taken: SourceFile[] = [];

  constructor(
    private readonly session: Session,
    private readonly cap: Cap,
  ) {}

  partsOf(kind: Kind): readonly Part[] {
    const better = [...this.taken];
    const parts = kind.slots.flatMap((slot) => this.slotParts(kind, slot, better));
    const isCappedAlready = kind.markerName && parts.filter(isSent).length < 2;
    return kind.together && !isCappedAlready ? capped(parts, this.cap, kind.together) : parts;
  }

  private slotParts(kind: Kind, slot: readonly string[], better: readonly SourceFile[]): Part[] {
    const { session } = this;
    const { files } = session;
    let winner: SourceFile | undefined;
    // On a disk that ignores case, `agents.md` is AGENTS.md over again.
    const distinct = slot.filter(
      (path) => slot.find((each) => files.key(each) === files.key(path)) === path,
    );
    return distinct.flatMap((path) => {
      const file = files.read(path);
      const beside = better.find((each) => paths.dirname(each.path) === paths.dirname(path));
      const hider = winner ?? beside ?? better[0];
      if (file.fault) {
        return hider || isAbsent(file)
          ? []
          : unreadablePart('file', paths.display(path, session), path, file);
      }
      const part = readPart(session, file);
      if (hider) return asHidden(session, part, file, hider);
      if (isSent(part) || kind.emptyWins) winner = file;
      return isSent(part) ? this.take(kind, file, part) : part;
    });
  }

  private take(kind: Kind, file: SourceFile, part: Part): readonly Part[] {
    const original =
      kind.skipsRepeats && this.taken.find((each) => strippedTextOf(each).text === part.text.text);
    if (original) {
      const overriddenBy = linkTo(this.session, original);
      const reason = t('It has the same text as {0}.', overriddenBy.label);
      return [{ ...part, status: 'duplicate', reason, overriddenBy, causes: [] }];
    }
    const label = kind.label(file.path);
    const text = kind.clean?.(part.text) ?? part.text;
    const block = blockOf(text, label);
    const sent = block ? framingPart('blocked notice', block.notice) : { ...part, text };
    const section = { ...sent, prefix: `## ${label}\n\n`, suffix: kind.suffix };
    const name = kind.markerName?.(label);
    const alone =
      name === undefined ? [section] : capped([section], this.cap, { name, path: file.path });
    const gap = this.taken.length > 0 ? (kind.separator ?? '') : '';
    const first = alone.find(isSent);
    const spaced = (each: Part): Part => ({ ...each, prefix: gap + (each.prefix ?? '') });
    this.taken.push(file);
    this.wanted.push(spaced(section));
    return [
      ...(block ? [{ ...part, status: 'dropped' as const, text, causes: [block.cause] }] : []),
      ...alone.map((each) => (each === first ? spaced(each) : each)),
    ];
  }
}
