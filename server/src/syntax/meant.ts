import { nearest } from './nearest';

/** The key, id or value that was most likely meant: by a slip, or by leaving a part of it out. */
export function meantBy(typed: string, known: readonly string[]): string | undefined {
  const lastParts = known.map((each) => each.slice(each.indexOf('/') + 1));
  const lastPart = nearest(typed.slice(typed.indexOf('/') + 1), lastParts, 2);
  return (
    known.find((each) => each.endsWith(`/${typed}`)) ??
    nearest(typed, known, 2) ??
    known.find((each) => typed.length > 2 && each.startsWith(typed)) ??
    known.find((_, index) => lastParts[index] === lastPart) ??
    nearest(typed, known)
  );
}
