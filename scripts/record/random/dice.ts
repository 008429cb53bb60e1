import { createHash } from 'node:crypto';

/** Seeded choices that are the same on every machine. */
export class Dice {
  private throws = 0;

  constructor(private readonly seed: string) {}

  /** From `low` to `high`, both included. */
  between(low: number, high: number): number {
    const digest = createHash('sha256').update(`${this.seed} ${this.throws++}`).digest();
    return low + (digest.readUInt32BE() % (high - low + 1));
  }

  chance(percent: number): boolean {
    return this.between(1, 100) <= percent;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.between(0, choices.length - 1)] as T;
  }

  some<T>(choices: readonly T[], percent: number): T[] {
    return choices.filter(() => this.chance(percent));
  }

  times<T>(low: number, high: number, make: () => T): T[] {
    return Array.from({ length: this.between(low, high) }, make);
  }
}
