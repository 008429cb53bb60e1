import { spawnSync } from 'node:child_process';
import path from 'node:path';

export const CLI = path.resolve('dist/cli.js');

/** One line of the table. */
export interface Row {
  readonly what: string;
  readonly measured: string;
  readonly target: string;
  readonly holds: boolean;
}

export interface Bench {
  /** A new, empty place in the scratch folder. */
  folder(name: string): string;
  /** Holds nothing but an empty home. */
  readonly env: NodeJS.ProcessEnv;
  /** A folder of real skills, to use in place of generated ones. */
  readonly skills?: string;
  /** The program of the linter agnix. */
  readonly agnix?: string;
  /** Checkouts of real projects. */
  readonly repositories: readonly string[];
}

export interface Run {
  /** Node by default. */
  readonly program?: string;
  readonly args: readonly string[];
  readonly cwd: string;
}

export function percentile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))] ?? NaN;
}

export function ms(value: number): string {
  return `${value < 20 ? value.toFixed(1) : Math.round(value)} ms`;
}

export function times(value: number, base: number): string {
  return `${(value / base).toFixed(2)}×`;
}

/** A row for a time that may be at most so many times another. */
export function ratioRow(what: string, value: number, base: number, most: number): Row {
  const measured = `${ms(value)} against ${ms(base)}, ${times(value, base)}`;
  return { what, measured, target: `at most ${most}×`, holds: value <= most * base };
}

/** Median wall times. The commands take turns, so that a busy moment hits them all alike. */
export function sideBySide({ env }: Bench, runs: readonly Run[], rounds: number): number[] {
  const samples = runs.map((): number[] => []);
  for (let round = 0; round <= rounds; round++) {
    runs.forEach(({ program = process.execPath, args, cwd }, index) => {
      const start = performance.now();
      const { status, stderr } = spawnSync(program, args, {
        cwd,
        env,
        maxBuffer: Infinity,
      });
      if (status !== 0 && status !== 1) throw new Error(`${args.join(' ')}: ${status} ${stderr}`);
      // The first round warms the disk's cache.
      if (round > 0) samples[index]?.push(performance.now() - start);
    });
  }
  return samples.map((each) => percentile(each, 0.5));
}

const REPORT_PEAK =
  'data:text/javascript,process.on("exit",()=>console.error(`\\n${process.resourceUsage().maxRSS}`))';

/** Runs Node once, and gives its output, wall time and peak resident size. */
export function runOnce(
  { env }: Bench,
  { args, cwd }: Run,
  timeout?: number,
): { stdout: string; status: number | null; time: number; megabytes: number } {
  const start = performance.now();
  const options = { cwd, env, timeout, maxBuffer: Infinity, encoding: 'utf8' } as const;
  const run = spawnSync(process.execPath, ['--import', REPORT_PEAK, ...args], options);
  const megabytes = Math.round(Number(run.stderr.trim().split('\n').at(-1)) / 1024);
  return { stdout: run.stdout, status: run.status, time: performance.now() - start, megabytes };
}
