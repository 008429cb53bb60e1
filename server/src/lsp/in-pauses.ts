import { setImmediate } from 'node:timers/promises';

/** Long work that yields wherever the server may pause it. */
type Steps<T> = Generator<void, T, void>;

const LONGEST_TURN_MS = 4;

/** Runs long work in short turns, so that keystrokes get through. */
export async function inPauses<T>(steps: Steps<T>): Promise<T> {
  for (; ; await setImmediate()) {
    for (const end = performance.now() + LONGEST_TURN_MS; performance.now() < end;) {
      const step = steps.next();
      if (step.done) return step.value;
    }
  }
}

/** Gives up, with `null`, once the result is not wanted any more. */
export function* asLongAs<T>(isWanted: () => boolean, steps: Steps<T>): Steps<T | null> {
  while (isWanted()) {
    const step = steps.next();
    if (step.done) return step.value;
    yield;
  }
  return null;
}
