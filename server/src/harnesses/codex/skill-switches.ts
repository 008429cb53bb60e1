// What files other than its SKILL.md do to a skill.
import type { Link } from '../../model/cause';
import { fieldOf, itemsOf, scalarOf, stringOf, stringsOf, valueAt } from '../../syntax/data';
import { parseJson } from '../../syntax/json';
import { parseYaml } from '../../syntax/yaml';
import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { perFile, type Location } from '../../files/source-file';
import { t } from '../../i18n';
import type { Session } from '../../model/harness';
import { expandPath } from '../../files/search';
import type { Config } from './config';

const PLUGIN_FOLDERS = ['.codex-plugin', '.claude-plugin', '.cursor-plugin'];

/** The setting that keeps this skill out of the catalog, if any does. */
export function switchedOffBy(
  session: Session,
  config: Config,
  path: string,
  name: string,
): Link | undefined {
  const catalog = config.get('skills', 'include_instructions');
  if (scalarOf(catalog?.node) === false) return catalog?.link;
  return byConfig(session, config, path, name) ?? byPolicy(session, path);
}

/** Only the home's `[[skills.config]]` counts. The last table that names the skill decides. */
function byConfig(
  session: Session,
  { user }: Config,
  path: string,
  name: string,
): Link | undefined {
  if (!user) return undefined;
  const { files, home } = session;
  const rule = itemsOf(valueAt(user.root, 'skills', 'config')).findLast((table) => {
    const [byPath, byName] = ['path', 'name'].map((key) => stringOf(valueAt(table, key)));
    if (byPath === undefined) return byName?.trim() === name;
    const target = expandPath(byPath, paths.dirname(user.file.path), home);
    return byName === undefined && files.identity(target) === files.identity(path);
  });
  if (!rule || scalarOf(valueAt(rule, 'enabled')) !== false) return undefined;
  const label = t('`{0}` in {1}', '[[skills.config]]', paths.display(user.file.path, session));
  return { at: user.file.at(rule), label };
}

function byPolicy(session: Session, path: string): Link | undefined {
  const file = session.files.tryRead(paths.join(paths.dirname(path), 'agents', 'openai.yaml'));
  const ban = file && banIn(file);
  return (
    ban && { at: ban.at, label: t('`{0}` in {1}', ban.key, paths.display(file.path, session)) }
  );
}

/** Codex ignores the whole file if it cannot read it. */
const banIn = perFile((file): { key: string; at: Location } | undefined => {
  const { root, faults } = parseYaml(file.text);
  const policy = faults.length === 0 ? valueAt(root, 'policy') : undefined;
  const implicit = fieldOf(policy, 'allow_implicit_invocation');
  const products = fieldOf(policy, 'products');
  const names = stringsOf(products?.value).map((product) => product.toLowerCase());
  const isForOthers = names.length > 0 && !names.includes('codex');
  const ban = scalarOf(implicit?.value) === false ? implicit : isForOthers ? products : undefined;
  return ban && { key: ban.name, at: file.at(ban.key) };
});

/** The name of the nearest plugin at or above a folder, which Codex puts before a skill's name. */
export function pluginNameOf(files: Files, folder: string): string | undefined {
  const find = (): string | undefined => {
    const manifest = PLUGIN_FOLDERS.map((name) => paths.child(folder, name))
      .filter((each) => files.isFolder(each))
      .map((each) => files.tryRead(paths.child(each, 'plugin.json')))
      .find(Boolean);
    const { root, faults } = manifest ? parseJson(manifest.text) : { root: undefined, faults: [] };
    if (root?.kind === 'map' && faults.length === 0) {
      return stringOf(valueAt(root, 'name'))?.trim() || paths.basename(folder);
    }
    const above = paths.dirname(folder);
    return above === folder ? undefined : pluginNameOf(files, above);
  };
  return files.memo(pluginNameOf, folder, find, Object.is);
}
