import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

interface Marketplace {
  name: string;
  plugins: { name: string; source: unknown }[];
}

/** The plugins that a marketplace in this folder holds itself, as `name@marketplace`. */
export function marketplacePlugins(folder: string, ...manifests: string[]): string[] | undefined {
  const file = manifests.map((name) => join(folder, name)).find(existsSync);
  if (!file) return undefined;
  const { name, plugins }: Marketplace = JSON.parse(readFileSync(file, 'utf8'));
  const isLocal = ({ source }: Marketplace['plugins'][number]): boolean =>
    typeof source === 'string' || (source as { source: string }).source === 'local';
  return plugins.filter(isLocal).map((plugin) => `${plugin.name}@${name}`);
}

/** For a harness that takes a plugin by `--plugin-dir`, and a marketplace by its own commands. */
export function installing(
  program: string,
  folders: string[],
  ...manifests: string[]
): { setUp: string[][]; flags: string[] } {
  const all = folders.map((folder) => ({ folder, ids: marketplacePlugins(folder, ...manifests) }));
  return {
    setUp: all.flatMap(({ folder, ids }) =>
      ids
        ? [
            [program, 'plugin', 'marketplace', 'add', folder],
            ...ids.map((id) => [program, 'plugin', 'install', id]),
          ]
        : [],
    ),
    flags: all.flatMap(({ folder, ids }) => (ids ? [] : ['--plugin-dir', folder])),
  };
}
