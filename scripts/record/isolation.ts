import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { Refusal } from './refusal';

const INSIDE = 'PREAMBLE_RECORD_INSIDE';
const UNSHARE = ['--net', '--map-root-user', 'sh', '-c'];
const LOOPBACK_UP = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"';

export function isRestarted(): boolean {
  return process.env[INSIDE] !== undefined;
}

/** Runs this same command again in a network namespace of its own, and returns its status. */
export function restartIsolated(moreArgs: string[]): number {
  const isolated = [...UNSHARE, LOOPBACK_UP, 'sh'];
  const again = [process.execPath, ...process.execArgv, ...process.argv.slice(1), ...moreArgs];
  const env = { ...process.env, [INSIDE]: '1' };
  return spawnSync('unshare', [...isolated, ...again], { env, stdio: 'inherit' }).status ?? 1;
}

export function requireNamespaces(): void {
  const trial = spawnSync('unshare', [...UNSHARE, LOOPBACK_UP, 'sh', 'true'], { encoding: 'utf8' });
  if (trial.status === 0) return;
  throw new Refusal(
    'A harness only runs in a network namespace of its own, and none could be made. That takes ' +
      `Linux with unshare, ip and user namespaces. (${trial.error?.message ?? trial.stderr.trim()})`,
  );
}

/** The interfaces in the text of /proc/net/dev, apart from loopback. */
export function outsideInterfaces(devices: string): string[] {
  const names = [...devices.matchAll(/^ *([^\s:]+):/gm)].map((match) => match[1] ?? '');
  return names.filter((name) => name !== 'lo');
}

/** Checked before every start of a harness, whatever the environment claims. */
export function requireIsolation(): void {
  const others = outsideInterfaces(readFileSync('/proc/self/net/dev', 'utf8'));
  if (others.length > 0) {
    throw new Refusal(`No harness is started while there is a way out: ${others.join(', ')}.`);
  }
}
