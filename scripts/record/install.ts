import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Driver } from './driver';
import { Refusal } from './refusal';

const DONE = 'installed';
// No package's script runs outside the namespace. Resolving dsh's peers strictly never ends.
const FLAGS = ['--ignore-scripts', '--legacy-peer-deps', '--save-exact', '--no-audit', '--no-fund'];

/** A harness that is ready to run. */
export interface Installed {
  driver: Driver;
  version: string;
  modules: string;
  node: string;
}

function npm(args: string[], cwd: string): string {
  const { status, stdout, stderr, error } = spawnSync('npm', args, { cwd, encoding: 'utf8' });
  if (status !== 0) throw new Refusal(`npm ${args.join(' ')} failed:\n${error?.message ?? stderr}`);
  return stdout.trim();
}

/** Turns a tag such as `latest` into a version. */
export function resolveVersion(driver: Driver, wanted: string, cache: string): string {
  if (/^\d+\.\d+\.\d+[\w.+-]*$/.test(wanted)) return wanted;
  mkdirSync(cache, { recursive: true });
  const version = /^[a-z][\w-]*$/.test(wanted)
    ? npm(['view', driver.package, `dist-tags.${wanted}`], cache)
    : '';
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

export function install(driver: Driver, version: string, cache: string, node: string): Installed {
  requireNode(driver, node);
  const folder = join(cache, `${driver.id}-${version}`);
  const modules = join(folder, 'node_modules');
  if (!existsSync(join(folder, DONE))) {
    console.error(`Installing ${driver.package} ${version} in ${folder}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'package.json'), '{"private": true}\n');
    let wanted = [`${driver.package}@${version}`];
    while (wanted.length > 0) {
      npm(['install', ...FLAGS, ...wanted], folder);
      wanted = driver.missing?.(modules, version) ?? [];
    }
    writeFileSync(join(folder, DONE), '');
  }
  return { driver, version, modules, node };
}
