import { isCallable } from '../../engine';
import { isSent, type Part } from '../../model/assembly';
import { NAME_PASSAGE, type FindParams, type Found, type Match, type Spot } from '../../protocol';
import { shownName } from './part-names';
import { passagesOf } from './passages';
import type { Preview } from './preview';

const MOST_MATCHES = 1000;
const UNSPACED = /[\u3001-\u9fff\uff01-\uff5e]/;

/** Passages that are read as one text. */
type Stretch = readonly { passage: number; text: string }[];

/** Searches the prompt and not the page, so it finds what is folded or was never fetched. */
export function findIn(preview: Preview, { query, isExact }: FindParams): Found {
  const matches: Match[] = [];
  const pattern = patternOf(query);
  const parts = query ? preview.parts() : [];
  // The body of what a step has called on is a part of its own.
  const called = new Set(parts.map(([, { kind, source }]) => kind === 'body' && source?.path));
  for (const [key, part] of parts) {
    const withBody = !isExact && isCallable(part) && !called.has(part.source?.path);
    for (const stretch of stretchesOf(part, isExact, withBody)) {
      const whole = stretch.map(({ text }) => text).join('');
      for (const { 0: found, index } of whole.matchAll(pattern)) {
        if (matches.length === MOST_MATCHES) return { query, matches, hasMore: true };
        const last = spotIn(key, stretch, index + found.length - 1);
        const end = { ...last, offset: last.offset + 1 };
        matches.push({ start: spotIn(key, stretch, index), end });
      }
    }
  }
  return { query, matches, hasMore: false };
}

/** A line may end wherever the query has a space, and anywhere in text that has no spaces. */
function patternOf(query: string): RegExp {
  const pieces = query.match(/\s+|\S/gu) ?? [];
  const sources = pieces.map((piece, index) => {
    const next = pieces[index + 1]?.trim();
    if (!piece.trim()) return index > 0 && next ? '\\s+' : '\\s';
    const literal = piece.replace(/[\\^$.*+?()[\]{}|]/, '\\$&');
    return next && UNSPACED.test(piece + next) ? `${literal}(?:[ \\t\\r]*\\n\\s*)?` : literal;
  });
  return new RegExp(sources.join(''), 'giu');
}

function stretchesOf(part: Part, isExact: boolean, withBody: boolean): Stretch[] {
  const passages = passagesOf(part, withBody).map(({ role, text }, passage) => ({
    role,
    passage,
    text: text.text,
  }));
  if (isExact) return isSent(part) ? [passages.filter(({ role }) => role !== 'cut')] : [];
  return [
    [{ passage: NAME_PASSAGE, text: shownName(part) }],
    part.kind === 'vendor'
      ? []
      : passages.filter(({ role }) => role !== 'body' && role !== 'wrapper'),
    passages.filter(({ role }) => role === 'body'),
  ];
}

function spotIn(key: string, stretch: Stretch, index: number): Spot {
  let spot = { key, passage: NAME_PASSAGE, offset: index };
  let start = 0;
  for (const { passage, text } of stretch) {
    if (start <= index) spot = { key, passage, offset: index - start };
    start += text.length;
  }
  return spot;
}
