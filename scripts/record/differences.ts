import { isDeepStrictEqual } from 'node:util';

const CONTEXT = 60;

/** Where two texts part, or nothing. `other` says whose the second is. */
export function textDifference(what: string, real: string, ours: string, other: string): string[] {
  if (real === ours) return [];
  let at = 0;
  while (real[at] === ours[at]) at++;
  const excerpt = (text: string): string =>
    JSON.stringify(text.slice(Math.max(0, at - CONTEXT), at + CONTEXT));
  return [`${what} at ${at}\n    harness: ${excerpt(real)}\n    ${other}: ${excerpt(ours)}`];
}

export function listDifference(
  what: string,
  real: string[],
  ours: string[],
  other: string,
): string[] {
  if (isDeepStrictEqual(real, ours)) return [];
  const only = (one: string[], rest: string[]): string[] => one.filter((x) => !rest.includes(x));
  const [realOnly, oursOnly] = [only(real, ours), only(ours, real)];
  const [how, left, right] =
    realOnly.length + oursOnly.length > 0
      ? ['only in one', realOnly, oursOnly]
      : ['order or number', real, ours];
  return [
    `${what}, ${how}\n    harness: ${JSON.stringify(left)}\n    ${other}: ${JSON.stringify(right)}`,
  ];
}

/** The first piece that does not follow the one before it. */
export function firstOutOfOrder(text: string, pieces: string[]): string | undefined {
  let position = 0;
  return pieces.find((piece) => {
    const at = text.indexOf(piece, position);
    position = at + piece.length;
    return at < 0;
  });
}
