// A path in a plugin's manifest replaces the usual folder. A marketplace's entry gives only the name.
import * as paths from '../../files/paths';
import { msg } from '../../i18n';
import type { Session } from '../../model/session';
import type { Finder, Source } from '../../model/source';
import {
  inManifestFolder,
  Manifests,
  mountBy,
  mountOf,
  notDeclared,
  unlistedSkills,
  stringIn,
  usualPlace,
  type Plugin,
  type PluginFormat,
} from '../kit/plugins';
import { subagentsIn } from '../kit/subagents';
import { configOf, homeOf } from './config';
import { listedSource, SKILLS } from './skills';
import { agentEntry, stemOf } from './subagents';

const FORMAT: PluginFormat = {
  manifests: [
    '.plugin/plugin.json',
    'plugin.json',
    '.github/plugin/plugin.json',
    '.claude-plugin/plugin.json',
  ],
  marketplaces: ['.github/plugin/marketplace.json', '.claude-plugin/marketplace.json'],
  mindsBom: true,
  unreadable: () => ({ severity: 'warning', effect: msg('ignore this manifest') }),
};

/** A folder that is a skill itself is searched no further. */
const PLUGIN_SKILLS: Finder = {
  ...SKILLS,
  find: (files, root) =>
    files.isFile(paths.child(root, 'SKILL.md'))
      ? [paths.child(root, 'SKILL.md')]
      : SKILLS.find(files, root),
};
const AGENTS: Finder = { find: subagentsIn };

function sourcesOf(session: Session, manifests: Manifests, plugin: Plugin): Source[] {
  const { files } = session;
  const { folder, manifest, entry } = plugin;
  const name = stringIn(entry, 'name') ?? stringIn(manifest, 'name') ?? paths.basename(folder);
  const facts = { mount: mountOf(plugin, name), isReadOnly: true };
  const placesOf = (key: string): string[] =>
    manifests.places(folder, manifest, key) ?? [usualPlace(files, folder, key)];
  const listed = (kind: 'skill' | 'command'): Source[] =>
    placesOf(`${kind}s`).map((root) => ({
      ...listedSource(session, kind, root, 'plugin'),
      ...facts,
    }));
  const skills = listed('skill').map((source) => ({ ...source, finder: PLUGIN_SKILLS }));
  return [
    ...skills,
    ...listed('command'),
    ...placesOf('agents').map((root): Source => ({
      kind: 'subagent',
      root,
      finder: AGENTS,
      read: (file) => agentEntry(file, `${name}:${stemOf(file.path)}`),
      ...facts,
    })),
    ...unlistedSkills(files, plugin, skills, (file) =>
      paths.isWithin(paths.child(folder, 'skills'), file.path) ? notDeclared() : inManifestFolder(),
    ),
  ];
}

export const mount = mountBy(FORMAT, (session, manifests, plugins) =>
  plugins.flatMap((plugin) => sourcesOf(session, manifests, plugin)),
);

export function installedSources(session: Session): Source[] {
  const { files } = session;
  const manifests = new Manifests(session, FORMAT);
  const top = paths.child(homeOf(session), 'installed-plugins');
  const namesIn = (folder: string): string[] => files.list(folder).map(({ name }) => name);
  return namesIn(top).flatMap((market) =>
    namesIn(paths.child(top, market))
      .filter((name) => configOf(session).boolean('enabledPlugins', `${name}@${market}`) !== false)
      .flatMap((name) =>
        manifests.pluginAt({ folder: paths.join(top, market, name), origin: 'home' }),
      )
      .flatMap((plugin) => sourcesOf(session, manifests, plugin)),
  );
}
