// Of the kinds of context file, only the first that has any text is sent.
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { isSent, vendorPart, type BudgetShare, type Part } from '../../model/assembly';
import { linkTo, sameTextAs } from '../../model/parts';
import type { Session } from '../../model/session';
import type { Found } from '../../model/source';
import { budgetOf, shareOf, type Allowance, type Fitted } from '../kit/budgets';
import { countCodePoints } from '../kit/code-points';
import { foundIn } from '../kit/discovery';
import { asHidden, oneOfEachSource } from '../kit/instruction-parts';
import { wireTextOf } from '../kit/middle-cut';
import { kindsOf, type ContextKind } from './context-kinds';
import { scanned } from './scan';
import { capped } from './size-cap';

export function contextFilesOf(session: Session, found: readonly Found[], cap: Allowance): Fitted {
  /** The files that were taken, blocked ones included. */
  const taken: { file: SourceFile; text: string }[] = [];
  const shares: BudgetShare[] = [];

  function partsOfKind(kind: ContextKind): readonly Part[] {
    const better = taken.map(({ file }) => file);
    const wins = ({ part }: Found): boolean =>
      better.length === 0 && (isSent(part) || !!kind.emptyWins);
    const parts = oneOfEachSource(session, foundIn(found, kind.scope), wins).flatMap(
      ({ path, file, part }) => {
        const hider =
          better.find((each) => paths.dirname(each.path) === paths.dirname(path)) ?? better[0];
        if (hider) return file ? asHidden(session, part, file, hider) : [];
        return file && isSent(part) ? take(kind, file, part) : part;
      },
    );
    const isCappedAlready = kind.markerName && parts.filter(isSent).length < 2;
    return kind.together && !isCappedAlready ? capped(parts, cap, kind.together) : parts;
  }

  function take(kind: ContextKind, file: SourceFile, part: Part): readonly Part[] {
    const original = kind.skipsRepeats && taken.find(({ text }) => text === part.text.text);
    if (original) return [{ ...part, ...sameTextAs(linkTo(session, original.file)) }];
    const label = kind.label(file.path);
    const text = kind.clean?.(part.text) ?? part.text;
    const { lost, sent } = scanned({ ...part, text }, label);
    const section = { ...sent, prefix: `## ${label}\n\n`, suffix: kind.suffix };
    const name = kind.markerName?.(label);
    const alone =
      name === undefined ? [section] : capped([section], cap, { name, path: file.path });
    const gap = taken.length > 0 ? (kind.separator ?? '') : '';
    const first = alone.find(isSent);
    taken.push({ file, text: part.text.text });
    shares.push(shareOf(section, countCodePoints(gap + wireTextOf(section))));
    return [
      ...lost,
      ...alone.map((each) =>
        each === first ? { ...each, prefix: gap + (each.prefix ?? '') } : each,
      ),
    ];
  }

  const parts = withoutLastBlanks(kindsOf(session).flatMap(partsOfKind));
  const preface = parts.some(isSent) ? [{ ...vendorPart('context preface'), suffix: '\n\n' }] : [];
  const open = '# Project Context\n\n';
  return {
    channel: { id: 'instructions', open, parts: [...preface, ...parts], separator: '' },
    budgets: [budgetOf('instructions', cap, shares)],
  };
}

/** Each block of the system prompt is stripped before it is joined to the next. */
function withoutLastBlanks(parts: readonly Part[]): Part[] {
  const last = parts.findLast(isSent);
  return parts.map((part) => {
    if (part !== last) return part;
    const text = part.text.slice(0, part.text.text.trimEnd().length);
    return {
      ...part,
      text,
      suffix: '',
      prefix: text.length > 0 ? part.prefix : part.prefix?.trimEnd(),
    };
  });
}
