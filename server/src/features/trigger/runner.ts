import type { ListedSkill } from './catalog';

/** A model often looks around first, so a run goes on for this many of its replies. */
export const MOST_STEPS = 5;

/** Puts a request to a model or an agent, and watches what it loads. */
export interface Runner {
  /** All that decides the answer: who is asked, and what they are sent. */
  keyOf(skill: ListedSkill, query: string): string;
  /** The names of the skills that were loaded, in order, up to this one. It rejects on any failure. */
  run(skill: ListedSkill, query: string, signal: AbortSignal): Promise<readonly string[]>;
}
