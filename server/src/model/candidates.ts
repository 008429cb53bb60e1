import type { Location } from '../files/source-file';
import { msg, type Message } from '../i18n';
import { changeTo, type Details } from './cause';

/** Asks what was meant, with a fix for each candidate. With several, a person must choose among the fixes. */
export function didYouMeanAny(
  at: Location,
  candidates: readonly string[],
  textOf = (meant: string): string => meant,
): Details {
  const fixes = candidates.map((meant) => changeTo(at, textOf(meant), meant));
  return { advice: askAbout(candidates), fixes };
}

export function askAbout(candidates: readonly string[]): Message | undefined {
  const last = candidates.at(-1);
  if (last === undefined) return undefined;
  return candidates.length === 1
    ? msg('Did you mean `{0}`?', last)
    : msg('Did you mean `{0}` or `{1}`?', candidates.slice(0, -1).join('`, `'), last);
}
