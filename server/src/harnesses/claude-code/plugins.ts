// Which of a plugin's folders Claude Code loads, by its manifest and its entry in a marketplace.
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { msg, t } from '../../i18n';
import { distinctBy } from '../../lists';
import { changeTo, moving, type Cause } from '../../model/cause';
import type { Session } from '../../model/session';
import type { Source } from '../../model/source';
import { fieldsOf, itemsOf, scalarOf, stringOf, valueAt } from '../../syntax/data';
import {
  inManifestFolder,
  Manifests,
  mountBy,
  mountOf,
  notDeclared,
  skipsPlugin,
  unlistedSkills,
  stringIn,
  usualPlace,
  type Plugin,
  type PluginFormat,
} from '../kit/plugins';
import { jsonAt } from '../kit/settings';
import { configOf } from './config';
import { homeOf } from './places';
import { pluginSource } from './plugin-files';

const FORMAT: PluginFormat = {
  manifests: ['.claude-plugin/plugin.json'],
  marketplaces: ['.claude-plugin/marketplace.json'],
};
const KEYS = ['commands', 'skills', 'agents'] as const;

/** One bad field and it skips the whole plugin. */
function isSound(manifests: Manifests, { folder, manifest, entry }: Plugin): boolean {
  const before = manifests.causes.length;
  const name = valueAt(manifest?.node, 'name');
  if (manifest && !/^\S+$/.test(stringOf(name) ?? '')) {
    const at = name ? manifest.file.at(name) : manifest.file.firstLine();
    const meant = stringOf(name)?.trim().toLowerCase().replace(/\s+/g, '-');
    const fixes = meant ? [changeTo(at, JSON.stringify(meant), meant)] : [];
    manifests.fault(at, skipsPlugin(), msg('It needs a `name` without spaces.'), { fixes });
  }
  for (const key of KEYS) {
    for (const declared of manifests.declared(folder, manifest, key) ?? []) {
      if (manifests.lacksDot(declared, skipsPlugin())) continue;
      if (key !== 'agents' || declared.typed.endsWith('.md')) continue;
      const reason = msg('`agents` takes Markdown files, not folders.');
      manifests.fault(declared.at, skipsPlugin(), reason);
    }
  }
  const strict = valueAt(entry?.node, 'strict');
  const listsParts = KEYS.some((key) => valueAt(entry?.node, key));
  if (manifest && entry && strict && scalarOf(strict) === false && listsParts) {
    const reason = msg(
      "With `strict: false`, an entry that lists its parts conflicts with the plugin's own manifest.",
    );
    manifests.fault(entry.file.at(strict), skipsPlugin(), reason, {
      fixes: [changeTo(entry.file.at(strict), 'true')],
    });
  }
  return manifests.causes.length === before;
}

function sourcesOf(session: Session, manifests: Manifests, plugin: Plugin): Source[] {
  const { files } = session;
  const { folder, manifest, entry, marketplace } = plugin;
  const mount = mountOf(
    plugin,
    stringIn(manifest, 'name') ?? stringIn(entry, 'name') ?? paths.basename(folder),
  );
  return KEYS.flatMap((key) => {
    const [own, listed] = [manifest, entry].map((owner) => manifests.places(folder, owner, key));
    const usual = own || listed ? paths.child(folder, key) : usualPlace(files, folder, key);
    // Plugins that share a marketplace's own folder each take only the skills that they list.
    const isReplaced =
      key === 'skills'
        ? folder === marketplace?.folder && !!listed?.length
        : !!valueAt(manifest?.node, key);
    const roots = [...(isReplaced ? [] : [usual]), ...(own ?? []), ...(listed ?? [])];
    return roots.map((root) => pluginSource(session, key, root, mount));
  });
}

function whyUnloaded(
  { files }: Session,
  manifests: Manifests,
  { folder, manifest, entry }: Plugin,
  file: SourceFile,
): Pick<Cause, 'severity' | 'reason' | 'advice' | 'fixes'> {
  const skills = paths.child(folder, 'skills');
  if (!paths.isWithin(skills, file.path)) return inManifestFolder();
  const declared = [manifest, entry].flatMap(
    (owner) => manifests.declared(folder, owner, 'skills') ?? [],
  );
  if (declared.length > 0 && !declared.some(({ path }) => paths.isWithin(path, file.path)))
    return notDeclared();
  const from = paths.dirname(file.path);
  const to = paths.child(skills, paths.basename(from));
  const title = t('Move to `{0}`', paths.relativePosix(folder, to));
  return {
    severity: 'warning',
    reason: msg("A plugin's skills are looked for only one folder deep."),
    advice: msg(
      'Move it directly into `skills`, or name its folder under `skills` in the manifest.',
    ),
    fixes: files.exists(to) ? [] : [moving(title, from, to)],
  };
}

function unshipped({ files, root }: Session, { folder }: Plugin): Cause[] {
  const file = files.tryRead(paths.child(folder, 'CLAUDE.md'));
  if (!file) return [];
  const cause: Cause = {
    code: 'unshipped',
    at: file.firstLine(),
    // At the root, it is first of all for those who work on the plugin.
    severity: folder === root ? 'info' : 'warning',
    effect: msg('not send this file to those who install the plugin'),
    reason: msg('A plugin brings skills, commands and subagents, and no instruction files.'),
    advice: msg('Move what they need into a skill.'),
  };
  return [cause];
}

export const mount = mountBy(FORMAT, (session, manifests, all) => {
  const plugins = all.filter((plugin) => isSound(manifests, plugin));
  const sources = plugins.flatMap((plugin) => sourcesOf(session, manifests, plugin));
  const unloaded = distinctBy(plugins, ({ folder }) => folder).flatMap((plugin) => {
    manifests.causes.push(...unshipped(session, plugin));
    const own = sources.filter(
      ({ kind, root }) => kind === 'skill' && paths.isWithin(plugin.folder, root),
    );
    return unlistedSkills(session.files, plugin, own, (file) =>
      whyUnloaded(session, manifests, plugin, file),
    );
  });
  return [...sources, ...unloaded];
});

/** The plugins that the user has installed, and that the settings enable here. */
export function installedSources(session: Session): Source[] {
  const { files, cwd } = session;
  const home = paths.child(homeOf(session), 'plugins');

  const manifests = new Manifests(session, FORMAT);
  return fieldsOf(valueAt(jsonAt(files, paths.child(home, 'installed_plugins.json')), 'plugins'))
    .filter(({ name }) => configOf(session).boolean('enabledPlugins', name))
    .flatMap(({ name: id, value }) => {
      const isHere = (node: typeof value): boolean =>
        paths.isWithin(stringOf(valueAt(node, 'projectPath')) ?? cwd, cwd);
      const place = stringOf(valueAt(itemsOf(value).find(isHere), 'installPath'));
      if (!place) return [];
      const [name, market = ''] = id.split('@');
      const list = paths.join(home, 'marketplaces', market, '.claude-plugin', 'marketplace.json');
      const file = files.tryRead(list);
      const entries = itemsOf(valueAt(jsonAt(files, list), 'plugins'));
      const node = entries.find((each) => stringOf(valueAt(each, 'name')) === name);
      const folder = paths.resolve(home, place);
      const isAtTop = /^\.\/?$/.test(stringOf(valueAt(node, 'source')) ?? '');
      const marketplace = { name: market, folder: isAtTop ? folder : home };
      const entry = file && node && { file, node };
      return manifests.pluginAt({ folder, origin: 'home', marketplace, entry });
    })
    .filter((plugin) => isSound(manifests, plugin))
    .flatMap((plugin) => sourcesOf(session, manifests, plugin));
}
