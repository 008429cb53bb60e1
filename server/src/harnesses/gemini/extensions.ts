// Extensions: a context file, skills, subagents and commands, each weaker than the user's own.
import * as paths from '../../files/paths';
import { msg } from '../../i18n';
import type { Session } from '../../model/session';
import type { Source } from '../../model/source';
import { stringsOf, valueAt } from '../../syntax/data';
import { instructionsIn } from '../kit/discovery';
import { fitsWildcard } from '../kit/globs';
import {
  Manifests,
  mountBy,
  mountOf,
  skipsPlugin,
  unlistedSkills,
  stringIn,
  type Plugin,
  type PluginFormat,
} from '../kit/plugins';
import { jsonAt } from '../kit/settings';
import { commandSources } from './commands';
import { DEFAULT_NAME, homeOf } from './config';
import { skillSources } from './skills';
import { subagentSources } from './subagents';

const FORMAT: PluginFormat = {
  manifests: ['gemini-extension.json'],
  marketplaces: [],
  mindsBom: true,
};

function sourcesOf(session: Session, manifests: Manifests, plugin: Plugin): Source[] {
  const { folder, manifest } = plugin;
  const missing = ['name', 'version'].find((key) => !stringIn(manifest, key));
  if (manifest && missing)
    manifests.fault(manifest.file.firstLine(), skipsPlugin(), msg('It has no `{0}`.', missing));
  if (missing) return [];
  const facts = { mount: mountOf(plugin, stringIn(manifest, 'name') ?? ''), isReadOnly: true };
  const context = manifests.places(folder, manifest, 'contextFileName') ?? [DEFAULT_NAME];
  // They are read as those of the home are, which come last in each list.
  const listed = Object.entries({
    skills: skillSources,
    agents: subagentSources,
    commands: commandSources,
  }).flatMap(([name, usual]) =>
    usual(session)
      .slice(-1)
      .map((source) => ({ ...source, root: paths.child(folder, name), ...facts })),
  );
  const unloaded = unlistedSkills(session.files, plugin, listed.slice(0, 1), () => ({
    severity: 'warning',
    reason: msg("A plugin's skills are looked for only one folder deep."),
  }));
  return [
    instructionsIn(folder, context, { scope: 'extension', ...facts }),
    ...listed,
    ...unloaded,
  ];
}

export const mount = mountBy(FORMAT, (session, manifests, plugins) =>
  plugins.flatMap((plugin) => sourcesOf(session, manifests, plugin)),
);

/** Of an extension's `overrides`, the last that fits the working folder decides. */
export function installedSources(session: Session): Source[] {
  const { files, cwd } = session;
  const top = paths.child(homeOf(session), 'extensions');
  const manifests = new Manifests(session, FORMAT);
  const root = jsonAt(files, paths.child(top, 'extension-enablement.json'));
  const isEnabled = (name: string): boolean =>
    !stringsOf(valueAt(root, name, 'overrides'))
      .findLast((rule) => fitsWildcard(rule.replace(/^!/, ''), `${cwd.replaceAll('\\', '/')}/`))
      ?.startsWith('!');
  return files
    .list(top)
    .filter(({ name, kind }) => kind !== 'file' && isEnabled(name))
    .flatMap(({ name }) => manifests.pluginAt({ folder: paths.child(top, name), origin: 'home' }))
    .flatMap((plugin) => sourcesOf(session, manifests, plugin));
}
