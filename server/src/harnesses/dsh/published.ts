// Where a repository keeps the bundles, patches and presets that it publishes, and for which release.
import minVersion from 'semver/ranges/min-version';
import validRange from 'semver/ranges/valid';
import satisfies from 'semver/functions/satisfies';
import { sameJson, type Files } from '../../files/files';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import { excerpt, t } from '../../i18n';
import { oldestFirst, type Sign } from '../../model/release';
import type { Session } from '../../model/session';
import { fieldsOf, stringOf, valueAt } from '../../syntax/data';
import { parseJson } from '../../syntax/json';
import { RELEASES } from './releases';

export const MANIFEST = 'package.json';

/** The folders in a project's root that may hold several, also in groups. */
const HOLDERS = [
  'packages',
  'bundles',
  'plugins',
  'presets',
  'preset',
  '.agent-presets',
  'profiles',
];
const DEPENDENCIES = ['peerDependencies', 'dependencies', 'devDependencies'];

/** The root and those of its folders that have a file of this name. */
export const foldersWith = query((files: Files, root: string, name: string): readonly string[] => {
  const foldersIn = (folder: string): string[] =>
    files
      .list(folder)
      .flatMap((entry) => (entry.kind === 'folder' ? paths.child(folder, entry.name) : []));
  const packages = HOLDERS.flatMap((holder) => foldersIn(paths.child(root, holder)));
  const groups = packages.filter((folder) => !files.exists(paths.child(folder, MANIFEST)));
  return [root, ...foldersIn(root), ...packages, ...groups.flatMap(foldersIn)]
    .filter((folder) => files.isFile(paths.child(folder, name)))
    .filter((folder) => folder === root || !files.exists(paths.child(folder, '.git')));
}, sameJson);

/** The versions of dsh that the `package.json` nearest to a published folder asks for. */
export function signsAbove(session: Session, folder: string): Sign[] {
  const manifest = paths
    .descent(session.root, folder)
    .map((each) => session.files.tryRead(paths.child(each, MANIFEST)))
    .findLast(Boolean);
  if (!manifest) return [];
  const { root } = parseJson(manifest.text);
  const [range] = [
    valueAt(root, 'engines', 'dsh'),
    ...DEPENDENCIES.flatMap((key) => fieldsOf(valueAt(root, key)))
      .filter(({ name }) => /^@deepseek-ai\/dsh(?:-|$)/.test(name))
      .map(({ value }) => value),
  ]
    .map((node) => stringOf(node) ?? '*')
    .filter((each) => (validRange(each) ?? '*') !== '*');
  const from = range && minVersion(range)?.version;
  if (!from) return [];
  const what = t('`{0}` in {1}', excerpt(range), paths.display(manifest.path, session));
  const versions = oldestFirst(RELEASES).map(({ version }) => version);
  const last = versions.findLastIndex((each) =>
    satisfies(each, range, { includePrerelease: true }),
  );
  return [last < 0 ? { what, version: from } : { what, from, before: versions[last + 1] }];
}
