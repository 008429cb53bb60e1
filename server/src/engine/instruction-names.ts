import * as paths from '../files/paths';
import { HARNESSES } from '../harnesses';

const NAMES = new Set(
  HARNESSES.flatMap((harness) => harness.instructionNames.map((name) => paths.basename(name))),
);
const USUAL_NAMES = new Map(
  [...NAMES].filter((name) => /^[A-Z]/.test(name)).map((name) => [name.toLowerCase(), name]),
).set('agent.md', 'AGENTS.md');

/** `AGENTS.md` for `agents.md` or `AGENT.md`, and for itself. */
export function usualNameFor(name: string): string | undefined {
  return USUAL_NAMES.get(name.toLowerCase());
}

/** Whether some harness reads a file of this name, spelt as most of them want it. */
export function isInstructionName(name: string): boolean {
  return NAMES.has(name) && (usualNameFor(name) ?? name) === name;
}
