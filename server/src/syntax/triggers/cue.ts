/** Words that say when to use a skill. */
export interface Cue {
  /** Where their clause begins in the sentence. */
  offset: number;
  /** They only imply it ("ideal for"), so a plain statement later in the description wins. */
  weak: boolean;
}

export function plain(offset: number): Cue {
  return { offset, weak: false };
}

export function weak(offset: number): Cue {
  return { offset, weak: true };
}

/**
 * A group of alternatives, from patterns separated by commas. The empty lookaheads match anywhere.
 * They keep V8 from optimising across groups, which makes compiling seven times as slow.
 */
export function anyOf(list: string): string {
  return `(?:(?=)(?:${list.trim().replace(/,\s+/g, '|')})(?=))`;
}
