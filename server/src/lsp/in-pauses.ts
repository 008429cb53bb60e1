import { setImmediate } from 'node:timers/promises';

const LONGEST_TURN_MS = 4;

/**
 * Runs long work in short turns, pausing where it yields, so that keystrokes get through. Gives
 * up, with `null`, once the result is not wanted any more.
 */
export async function inPauses<T>(
  steps: Generator<void, T>,
  isWanted = (): boolean => true,
): Promise<T | null> {
  for (; isWanted(); await setImmediate()) {
    for (const end = performance.now() + LONGEST_TURN_MS; performance.now() < end;) {
      const step = steps.next();
      if (step.done) return step.value;
    }
  }
  return null;
}
