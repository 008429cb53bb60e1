import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PLATFORM } from '../driver';

const SCOPE = '@deepseek-ai';

/** The releases that the cases were recorded with; its own ranges would take later ones. */
const PINS: Record<string, Record<string, string>> = {
  '0.1.0-rc.8': {
    cordis: '4.0.1',
    'cordis-plugin-group': '1.0.1',
    'cordis-plugin-hmr': '1.0.16',
    'cordis-plugin-include': '1.0.6',
    'cordis-plugin-loader': '1.0.2',
    'cordis-plugin-timer': '1.1.3',
  },
};

interface Manifest {
  version: string;
  peerDependencies?: Record<string, string>;
}

/** The pins, and the peers that `--legacy-peer-deps` leaves out. */
export function missingPackages(modules: string, version: string): string[] {
  const manifest = (name: string): Manifest | undefined => {
    const file = join(modules, name, 'package.json');
    return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
  };
  const wanted = new Map<string, string>();
  for (const folder of readdirSync(join(modules, SCOPE))) {
    const peers = Object.entries(manifest(`${SCOPE}/${folder}`)?.peerDependencies ?? {});
    for (const [name, range] of peers) {
      if (!name.startsWith(SCOPE) || manifest(name)) continue;
      wanted.set(name, name.startsWith(`${SCOPE}/dsh-`) ? version : range);
    }
  }
  for (const [name, pin] of Object.entries(PINS[version] ?? {})) {
    if (manifest(`${SCOPE}/${name}`)?.version !== pin) wanted.set(`${SCOPE}/${name}`, pin);
  }
  return [...wanted].map(([name, range]) => `${name}@${range}`);
}

/** The program in a virtual environment. The `dsh` script beside it would insist on `DSH_HOME`. */
export function executableIn(venv: string): string {
  const [python = ''] = readdirSync(join(venv, 'lib'));
  const runtime = join(venv, 'lib', python, 'site-packages/deepseek_harness_runtime/runtime');
  return join(runtime, `deepseek-harness-sdk-runtime-${PLATFORM}`);
}
