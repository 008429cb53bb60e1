import { nearest } from './nearest';

/** The key, id or value that was plainly meant: by a slip, or by leaving a part of it out. */
export function meantBy(typed: string, known: readonly string[]): string | undefined {
  const lastPartOf = (id: string): string => id.slice(id.indexOf('/') + 1);
  const slip = nearest(typed, known, 2);
  const lastPart = nearest(lastPartOf(typed), known.map(lastPartOf), 2);
  const matches = [
    known.filter((each) => each.endsWith(`/${typed}`)),
    known.filter((each) => each === slip),
    known.filter((each) => typed.length > 2 && each.startsWith(typed)),
    known.filter((each) => lastPartOf(each) === lastPart),
  ].find((each) => each.length > 0);
  if (!matches) return nearest(typed, known);
  return new Set(matches).size === 1 ? matches[0] : undefined;
}
