import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Driver } from './driver';
import { Refusal } from './refusal';

const CACHES = process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache');
export const DEFAULT_CACHE = join(CACHES, 'preamble-record');

const DONE = 'installed';
// No package's script runs outside the namespace. Resolving dsh's peers strictly never ends.
const FLAGS = ['--ignore-scripts', '--legacy-peer-deps', '--save-exact', '--no-audit', '--no-fund'];
// A wheel is only unpacked, whereas a source package would run its build outside the namespace.
const PIP_INSTALL = ['-m', 'pip', 'install', '--quiet', '--only-binary=:all:'];

/** A harness that is ready to run. */
export interface Installed {
  driver: Driver;
  version: string;
  modules: string;
  node: string;
}

function run(program: string, args: string[], cwd: string): string {
  const { status, stdout, stderr, error } = spawnSync(program, args, { cwd, encoding: 'utf8' });
  if (status === 0) return stdout.trim();
  throw new Refusal(`${program} ${args.join(' ')} failed:\n${error?.message ?? stderr}`);
}

/** The metadata of the release that pip would install for a requirement. */
function pypiRelease(wanted: string, cwd: string): { version: string; requires_dist?: string[] } {
  const trial = ['--dry-run', '--no-deps', '--ignore-installed', '--report', '-', wanted];
  return JSON.parse(run('python3', [...PIP_INSTALL, ...trial], cwd)).install[0].metadata;
}

/** PyPI has no tags, so `latest` is the only one. */
function pypiTag({ package: name }: Driver, tag: string, cache: string): string {
  return tag === 'latest' ? pypiRelease(name, cache).version : '';
}

function npmTag({ package: name }: Driver, tag: string, cache: string): string {
  return /^[a-z][\w-]*$/.test(tag) ? run('npm', ['view', name, `dist-tags.${tag}`], cache) : '';
}

/** Turns a tag such as `latest` into a version. */
export function resolveVersion(driver: Driver, wanted: string, cache: string): string {
  if (/^\d+\.\d+\.\d+[\w.+-]*$/.test(wanted)) return wanted;
  mkdirSync(cache, { recursive: true });
  const version = (driver.registry === 'pypi' ? pypiTag : npmTag)(driver, wanted, cache);
  if (!version) throw new Refusal(`${wanted} is no exact version or tag of ${driver.package}.`);
  return version;
}

function requireNode(driver: Driver, node: string): void {
  if (driver.node === undefined) return;
  const found = spawnSync(node, ['--version'], { encoding: 'utf8' }).stdout?.trim();
  if (found && parseInt(found.slice(1)) >= driver.node) return;
  throw new Refusal(
    `${driver.id} needs Node ${driver.node} or later, and ${node} ${found ? `is ${found}` : 'does not run'}. ` +
      'Name another with --node or PREAMBLE_RECORD_NODE.',
  );
}

function installFromNpm(driver: Driver, version: string, folder: string, modules: string): void {
  writeFileSync(join(folder, 'package.json'), '{"private": true}\n');
  let wanted = [`${driver.package}@${version}`];
  while (wanted.length > 0) {
    run('npm', ['install', ...FLAGS, ...wanted], folder);
    wanted = driver.missing?.(modules, version) ?? [];
  }
  if (driver.innerPackage)
    run(
      'npm',
      ['install', ...FLAGS, '--omit=dev'],
      join(modules, driver.package, driver.innerPackage),
    );
}

/** pip also compiles the bytecode, which spares every run that work. */
function installFromPypi(driver: Driver, version: string, folder: string, venv: string): void {
  const wanted = `${driver.package}==${version}`;
  const pip = (...args: string[]): string =>
    run(join(venv, 'bin/python'), [...PIP_INSTALL, ...args], folder);
  run('python3', ['-m', 'venv', venv], folder);
  const { omits } = driver;
  if (!omits) return void pip(wanted);
  pip('--no-deps', wanted);
  pip(...(pypiRelease(wanted, folder).requires_dist ?? []).filter((each) => !omits.test(each)));
}

export function install(driver: Driver, version: string, cache: string, node: string): Installed {
  requireNode(driver, node);
  const isPython = driver.registry === 'pypi';
  const folder = join(cache, `${driver.id}-${version}`);
  const modules = join(folder, isPython ? 'venv' : 'node_modules');
  if (!existsSync(join(folder, DONE))) {
    console.error(`Installing ${driver.package} ${version} in ${folder}`);
    mkdirSync(folder, { recursive: true });
    (isPython ? installFromPypi : installFromNpm)(driver, version, folder, modules);
    writeFileSync(join(folder, DONE), '');
  }
  return { driver, version, modules, node };
}
