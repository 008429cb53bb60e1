import { resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { driverOf, DRIVERS } from './drivers';
import { DEFAULT_CACHE, install, resolveVersion } from './install';
import { isRestarted, requireNamespaces, restartIsolated } from './isolation';
import { tryConnected } from './modes/connect';
import { inspect } from './modes/inspect';
import { keepConfig } from './modes/keep-config';
import { keepLog } from './modes/keep-log';
import { compareRandom, compareWithRender } from './modes/random';
import { replay } from './modes/replay';
import { tally } from './modes/tally';
import { testVia } from './modes/via';
import { checkUnified } from './modes/unify';
import { readProbe, type Probe } from './probe';
import { randomPlugins } from './random/plugins';
import { randomSteps } from './random/steps';
import { Recorder } from './recorder';
import { Refusal } from './refusal';
import { FailedRun } from './run';

interface Options {
  harness?: string[];
  release?: string;
  cache: string;
  node: string;
  only?: string;
  probe?: string[];
  all?: boolean;
  raw?: boolean;
  save?: string;
  compare?: boolean;
  log?: string;
  config?: boolean;
  via?: boolean;
  connect?: boolean;
  random?: number;
  steps?: boolean;
  plugins?: boolean;
  unify?: boolean;
  seed: number;
  fresh?: boolean;
}

function wholeNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

function parseOptions(): Options {
  const program = new Command('npm run record --')
    .description('Asks the real harnesses what they send. By default, replays the recorded cases.')
    .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
    .option('--harness <id...>', DRIVERS.map(({ id }) => id).join(', '))
    .option('--release <version>', 'an exact version, or a tag such as latest')
    .option('--only <text>', 'replay only the cases with this in their file name')
    .addOption(
      new Option('--probe <file...>', 'show what is sent for a case without "expect"').conflicts([
        'harness',
        'only',
        'random',
      ]),
    )
    .option('--all', 'with --probe: every channel whole')
    .option('--raw', 'with --probe: the whole request')
    .option('--save <name>', 'with --probe: write it as a new case')
    .option('--compare', 'with --probe: compare it with render')
    .option('--log <name>', 'with --probe: keep the session log as a test fixture')
    .option('--config', 'keep the facts that dsh prints of its own config as a test fixture')
    .option('--connect', 'see whether a connected agent is told of the skill that it breaks')
    .option('--via', 'run `preamble test --via` against a scripted model')
    .option('--random <count>', 'compare with render on generated workspaces', wholeNumber)
    .option('--steps', 'with --random: workspaces with a step past the first request')
    .option('--plugins', 'with --random: plugins and marketplaces to install')
    .option('--unify', 'with --random: projects that unify has laid out, against its plan')
    .option('--seed <number>', 'the seed of the first of these', wholeNumber, 1)
    .option('--fresh', 'run the harness even where a recording is cached')
    .addOption(
      new Option('--cache <folder>', 'for installs and recordings')
        .env('PREAMBLE_RECORD_CACHE')
        .default(DEFAULT_CACHE),
    )
    .addOption(
      new Option('--node <program>', 'the Node that runs dsh, Gemini CLI and Qwen Code')
        .env('PREAMBLE_RECORD_NODE')
        .default(process.execPath),
    );
  const options = program.parse().opts<Options>();
  const lone = (['all', 'raw', 'save', 'compare', 'log'] as const).find((name) => options[name]);
  if (lone && !options.probe) throw new Refusal(`--${lone} needs --probe.`);
  for (const name of [options.save, options.log].filter((given) => given !== undefined)) {
    if (!/^[a-z0-9][a-z0-9-]*$/.test(name)) throw new Refusal('A name takes a-z, 0-9 and "-".');
    if (options.probe?.length !== 1) throw new Refusal('--save and --log take a single probe.');
  }
  return { ...options, cache: resolve(options.cache), node: resolve(options.node) };
}

async function runMode(
  recorder: Recorder,
  probes: [file: string, probe: Probe][],
  options: Options,
): Promise<boolean> {
  const { random, seed, steps, plugins } = options;
  if (options.config) return keepConfig(recorder.installed);
  if (options.connect) return tryConnected(recorder.installed);
  if (options.via) return testVia(recorder.installed);
  if (random !== undefined && options.unify) return checkUnified(recorder, random, seed);
  if (random !== undefined)
    return compareRandom(
      recorder,
      random,
      seed,
      steps ? randomSteps : plugins ? randomPlugins : undefined,
    );
  if (probes.length === 0) return replay(recorder, options.only);
  if (options.compare) {
    const title = `${recorder.installed.driver.id} and render`;
    return tally(title, probes, (probe) => compareWithRender(recorder, probe));
  }
  for (const [file, probe] of probes) {
    if ((options.probe?.length ?? 0) > 1) console.log(`##### ${file}`);
    if (options.log === undefined) await inspect(recorder, probe, options);
    else await keepLog(recorder, probe, options.log);
  }
  return true;
}

async function main(): Promise<number> {
  const options = parseOptions();
  const { cache, node, release } = options;
  const probes = (options.probe ?? []).map((file): [string, Probe] => [file, readProbe(file)]);
  const named = options.harness ?? probes.map(([, probe]) => probe.harness);
  const drivers =
    named.length > 0 ? [...new Set(named)].map((id) => driverOf(id, release)) : DRIVERS;
  if (release !== undefined && drivers.length > 1) {
    throw new Refusal('--release needs a single harness.');
  }
  if (!isRestarted()) requireNamespaces();
  const harnesses = drivers.map((driver) =>
    install(driver, resolveVersion(driver, release ?? driver.version, cache), cache, node),
  );
  // Only installing needs the network. A tag is passed on as the version that it stood for.
  if (!isRestarted()) {
    return restartIsolated(release ? harnesses.map(({ version }) => `--release=${version}`) : []);
  }
  let allAgree = true;
  for (const installed of harnesses) {
    const own = probes.filter(([, probe]) => probe.harness === installed.driver.id);
    const recorder = new Recorder(installed, cache, options.fresh ?? false);
    if (!(await runMode(recorder, own, options))) allAgree = false;
  }
  return allAgree ? 0 : 1;
}

// Leaving through `exit` lets a running harness be stopped.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(130));

main().then(
  (status) => (process.exitCode = status),
  (error) => {
    console.error(error instanceof Refusal || error instanceof FailedRun ? error.message : error);
    process.exitCode = 2;
  },
);
