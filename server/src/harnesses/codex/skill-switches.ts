// What files other than its SKILL.md do to a skill.
import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import { expandPath } from '../../files/search';
import { perFile } from '../../files/source-file';
import { t } from '../../i18n';
import type { Link } from '../../model/cause';
import type { Session } from '../../model/session';
import { fieldOf, scalarOf, stringOf, stringsOf, valueAt, type Field } from '../../syntax/data';
import { parseJson } from '../../syntax/json';
import { parseYaml } from '../../syntax/yaml';
import { settingOf } from '../kit/layers';
import { configOf, homeOf } from './config';

export const PLUGIN_FOLDERS = ['.codex-plugin', '.claude-plugin', '.cursor-plugin'];

/** The setting that keeps this skill out of the catalog, if any does. */
export function switchedOffBy(session: Session, path: string, name: string): Link | undefined {
  const config = configOf(session);
  if (config.boolean('skills', 'include_instructions') === false) {
    return config.link('skills', 'include_instructions');
  }
  // Only the home's `[[skills.config]]` counts. The last table that names the skill decides.
  const { files, home } = session;
  const rule = config.user.items('skills', 'config').findLast(({ node }) => {
    const [byPath, byName] = ['path', 'name'].map((key) => stringOf(valueAt(node, key)));
    if (byPath === undefined) return byName?.trim() === name;
    const target = expandPath(byPath, homeOf(session), home);
    return byName === undefined && files.identity(target) === files.identity(path);
  });
  if (!rule?.link || scalarOf(valueAt(rule.node, 'enabled')) !== false)
    return byPolicy(session, path);
  return { ...rule.link, label: t('`{0}` in {1}', '[[skills.config]]', rule.layer.label) };
}

function byPolicy(session: Session, path: string): Link | undefined {
  const file = session.files.tryRead(paths.join(paths.dirname(path), 'agents', 'openai.yaml'));
  const ban = file && banIn(file);
  return ban && settingOf({ file, label: paths.display(file.path, session) }, ban).link;
}

/** Codex ignores the whole file if it cannot read it. */
const banIn = perFile((file): Field | undefined => {
  const { root, faults } = parseYaml(file.text);
  const policy = faults.length === 0 ? valueAt(root, 'policy') : undefined;
  const implicit = fieldOf(policy, 'allow_implicit_invocation');
  const products = fieldOf(policy, 'products');
  const names = stringsOf(products?.value).map((product) => product.toLowerCase());
  const isForOthers = names.length > 0 && !names.includes('codex');
  return scalarOf(implicit?.value) === false ? implicit : isForOthers ? products : undefined;
});

/** The name of the nearest plugin at or above a folder, which Codex puts before a skill's name. */
export const pluginNameOf = query((files: Files, folder: string): string | undefined => {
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
}, Object.is);
