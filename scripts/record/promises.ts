// Holds what a harness sent of a unified project against what the plan said of it.
import type { Marked } from './random/shared-project';

export interface Promised {
  readonly marks: readonly Marked[];
  /** What the plan leaves unsolved, each with the text of its file. */
  readonly unsolved: readonly { code: string; harnesses: readonly string[]; text: string }[];
}

/** `sent` is all that the harness sent once it had read the files of `reads`. */
export function brokenPromises(
  { marks, unsolved }: Promised,
  harness: string,
  reads: readonly string[],
  sent: string,
): string[] {
  return marks
    .filter(({ isPrivate }) => !isPrivate)
    .flatMap(({ mark, read, skill }) => {
      const codes = unsolved
        .filter(({ code, harnesses }) => code === 'left' || harnesses.includes(harness))
        .flatMap(({ code, text }) => (text.includes(mark) ? code : []));
      const isListed = (...some: string[]): boolean =>
        codes.some((code) => code === 'left' || some.includes(code));
      const isDue = read === undefined || reads.includes(read);
      const times = (text: string): number => sent.split(text).length - 1;
      const count = times(mark) || (skill ? times(`${skill}/SKILL.md`) : 0);
      const isKept =
        count === 0
          ? !isDue || isListed('missing', 'pointer', 'start-only', 'own')
          : (isDue || isListed('early')) && (count === 1 || isListed('twice'));
      const when = reads.length > 0 ? `after reading ${reads.join(' and ')}` : 'at the start';
      return isKept ? [] : `${harness} has ${mark} ${count} times ${when}`;
    });
}
