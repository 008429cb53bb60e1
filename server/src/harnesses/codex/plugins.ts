// Plugins, which Codex copies into its home. Only their skills are modelled.
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import type { Part } from '../../model/assembly';
import { changeTo } from '../../model/cause';
import { bodyPart } from '../../model/conversation';
import { compareVersions } from '../../model/release';
import type { Session } from '../../model/session';
import type { Finder, Source } from '../../model/source';
import { fieldsOf, scalarOf, valueAt } from '../../syntax/data';
import { withBodyCauses } from '../kit/bodies';
import {
  inManifestFolder,
  Manifests,
  mountBy,
  mountOf,
  notDeclared,
  skipsPlugin,
  unlistedSkills,
  stringIn,
  type Plugin,
  type PluginFormat,
} from '../kit/plugins';
import { cutToLimit, isAgentPlugin, manifestFault, ROOT_MANIFEST } from './agent-plugins';
import { configOf, pluginCacheOf } from './config';
import { PLUGIN_FOLDERS } from './skill-switches';
import { entryOf, FINDER } from './skills';

const FORMAT: PluginFormat = {
  manifests: [ROOT_MANIFEST, ...PLUGIN_FOLDERS.map((folder) => `${folder}/plugin.json`)],
  isManifest: (files, folder, name) => name !== ROOT_MANIFEST || isAgentPlugin(files, folder),
  marketplaces: ['.agents/plugins/marketplace.json', '.claude-plugin/marketplace.json'],
  mindsBom: true,
};

/** The copy leaves links out. */
const SKILLS: Finder = {
  find: (files, root) =>
    FINDER.find(files, root).filter((path) => {
      const folders = paths.descent(root, paths.dirname(path)).slice(1);
      return !folders.some((folder) => files.isLink(folder));
    }),
};

/** The Agent Plugins format has its skills directly in `skills`. */
const DIRECT_SKILLS: Finder = {
  find: (files, root) =>
    SKILLS.find(files, root).filter((path) => paths.dirname(paths.dirname(path)) === root),
};

function sourcesOf(session: Session, manifests: Manifests, plugin: Plugin): Source[] {
  const { folder, manifest, entry, marketplace, origin } = plugin;
  const isPortable = isAgentPlugin(session.files, folder);
  const [key, refusal] = (isPortable && manifest && manifestFault(manifest)) || [];
  if (manifest && key && refusal) {
    const at = manifest.file.at(valueAt(manifest.node, key) ?? manifest.file.firstLine());
    manifests.fault(at, skipsPlugin(), refusal);
    return [];
  }
  const [own, listed] = [manifest, entry].map((owner) => stringIn(owner, 'name'));
  const named = valueAt(entry?.node, 'name');
  if (own && listed && own !== listed && entry && named) {
    const at = entry.file.at(named);
    const reason = msg('Its manifest calls it `{0}`, and the two names must be the same.', own);
    manifests.fault(at, skipsPlugin(), reason, { fixes: [changeTo(at, JSON.stringify(own), own)] });
    return [];
  }
  if (!manifest && entry && named && fieldsOf(entry.node).length <= 2) {
    const reason = msg('It has no `plugin.json`, and its entry holds only a name and a source.');
    manifests.fault(entry.file.at(named), { ...skipsPlugin(), severity: 'warning' }, reason);
    return [];
  }
  const name = own ?? listed ?? paths.basename(folder);
  const ignored = { severity: 'warning', effect: msg('ignore this path') } as const;
  const owner = isPortable ? undefined : (manifest ?? entry);
  const declared = (manifests.declared(folder, owner, 'skills') ?? []).filter(
    (each) => !manifests.lacksDot(each, ignored) && each.path !== folder,
  );
  const roots =
    declared.length > 0
      ? manifests.skillFolders(folder, declared)
      : [paths.child(folder, 'skills')];
  const version = stringIn(manifest ?? entry, 'version') ?? (isPortable ? '1.0.0' : 'local');
  const cached = paths.join(pluginCacheOf(session), marketplace?.name ?? 'local', name, version);
  const copy = origin === 'home' ? folder : cached;
  const read = (file: SourceFile): Part => {
    const entry = entryOf(session, file, name);
    return isPortable
      ? withBodyCauses(entry, () => cutToLimit(bodyPart({ entry, file })).causes)
      : entry;
  };
  return roots.sort(paths.compareCodeUnits).map((root) => ({
    kind: 'skill',
    root,
    installedRoot: paths.resolve(copy, paths.relative(folder, root)),
    finder: isPortable ? DIRECT_SKILLS : SKILLS,
    read,
    scope: 'user',
    mount: mountOf(plugin, name, copy),
    isReadOnly: true,
  }));
}

export const mount = mountBy(FORMAT, (session, manifests, plugins) => {
  const sources = plugins.flatMap((plugin) => sourcesOf(session, manifests, plugin));
  const unloaded = plugins.flatMap((plugin) => {
    const own = sources.filter(({ root }) => paths.isWithin(plugin.folder, root));
    if (own.length === 0) return [];
    return unlistedSkills(session.files, plugin, own, ({ path }) => {
      if (!paths.isWithin(paths.child(plugin.folder, 'skills'), path)) return inManifestFolder();
      if (!isAgentPlugin(session.files, plugin.folder)) return notDeclared();
      const reason = msg('In this format, a skill must lie directly in `skills`.');
      return { severity: 'warning', reason };
    });
  });
  return [...sources, ...unloaded];
});

/** The newest copy of each plugin that the config enables. */
export function installedSources(session: Session): Source[] {
  const config = configOf(session);
  const manifests = new Manifests(session, FORMAT);
  if (config.boolean('features', 'plugins') === false) return [];
  return fieldsOf(config.user.get('plugins')?.node)
    .filter(({ value }) => scalarOf(valueAt(value, 'enabled')) !== false)
    .flatMap(({ name: id }) => {
      const [name = '', marketplace = ''] = id.split('@');
      const top = paths.join(pluginCacheOf(session), marketplace, name);
      const newest = session.files
        .list(top)
        .map((entry) => entry.name)
        .sort(compareVersions)
        .at(-1);
      return newest ? manifests.pluginAt({ folder: paths.child(top, newest), origin: 'home' }) : [];
    })
    .flatMap((plugin) => sourcesOf(session, manifests, plugin));
}
