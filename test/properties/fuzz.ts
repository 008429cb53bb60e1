// npm run fuzz -- [MINUTES] [TARGET…]: the parsers' property, with new seeds, for as long as asked.
import fc from 'fast-check';
import { TARGETS } from './targets';

async function main([minutes = '10', ...asked]: string[]) {
  for (const target of asked.length > 0 ? asked : Object.keys(TARGETS)) {
    const { numRuns, seed, failed, counterexample, errorInstance } = await fc.check(
      TARGETS[target]!,
      {
        numRuns: Number.MAX_SAFE_INTEGER,
        interruptAfterTimeLimit: Number(minutes) * 60_000,
      },
    );
    console.log(`${target}: ${numRuns} inputs, seed ${seed}, ${failed ? 'FAILED' : 'sound'}`);
    if (!failed) continue;
    console.log(JSON.stringify(counterexample?.[0]), errorInstance);
    process.exitCode = 1;
  }
}

void main(process.argv.slice(2));
