import * as paths from '../../files/paths';
import { joined } from '../../i18n';
import { isSent, type Assembly } from '../../model/assembly';
import type { Choice, Harness, Variant } from '../../model/harness';
import type { Options, Session } from '../../model/session';
import type { Found } from '../../model/source';
import { afterMessage, anyOf, fields, slotsOf } from '../kit/facts';
import { PREFACE } from './budget';
import { ownBundles, patchPathsOf } from './bundles';
import { layOut, skillSources } from './catalog';
import { instructionSources, NAMES } from './chain';
import { compositionOf } from './composition';
import { settingsHelp } from './help';
import { homeOf, profileFolder } from './home';
import { hook } from './hook';
import { instructionsOf } from './instructions';
import { log } from './log';
import { PATCH_FILE } from './patches';
import { PRESET_FILE } from './preset-folders';
import { warnOfGaps } from './preset-gaps';
import { program } from './program';
import { MANIFEST } from './published';
import { RELEASES } from './releases';
import { hasWebApp, PROFILES, profilesOf } from './shipped';
import { signsOf } from './signs';
import { onInvoke, onRead } from './steps';
import { contextChannel, systemChannel, toolsChannel } from './system';
import { TOOLS } from './tools';
import { addUpgrades } from './upgrades';
import { variablesOf } from './variables';

export const dsh: Harness = {
  id: 'dsh',
  title: 'dsh',
  releases: RELEASES,
  signs: signsOf,
  isDefault: true,
  slots: [
    { id: 'system', role: 'system' },
    ...slotsOf('user', 'instructions', 'context', 'skills').map(afterMessage),
    { id: 'tools' },
  ],
  patterns: {
    instructions: NAMES,
    skill: ['.dsh/skills/*/SKILL.md', '.agents/skills/*/SKILL.md'],
    config: [PATCH_FILE, PRESET_FILE],
  },
  isMarkedBy: anyOf('.dsh', 'AGENTS.md', '.agents', PATCH_FILE, PRESET_FILE),
  needsTriggerFirst: true,
  skillFields: [
    ...fields('string', 'name', 'description', 'whenToUse'),
    ...fields('boolean', 'disable-model-invocation', 'user-invocable'),
    ...fields('map', 'metadata'),
  ],
  options: { profile: PROFILES, preset: [] },
  settingsHelp,
  log,
  program,
  homeOf,
  hook,
  sources: (session) => [...instructionSources(session), ...skillSources(session)],
  catalogs: [{ kinds: ['skill'], clash: 'first-wins', layOut }],
  onRead,
  skillTool: () => ({ name: 'skill', parameter: 'name', takes: 'name' }),
  tools: TOOLS,
  onInvoke,
  assemble,
  choices,
  variants,
};

function assemble(session: Session, found: readonly Found[]): Assembly {
  const composition = compositionOf(session);
  const notes = composition.notes.copy();
  const inputs = variablesOf(session, composition);
  const system = systemChannel(session, composition, inputs);
  const { channel, budgets } = instructionsOf(composition, found, PREFACE);
  const faults = system.parts.filter(isSent).flatMap(({ causes = [] }) => causes);
  for (const { severity, at, reason, advice } of faults) {
    if (severity === 'error') notes.refusals.push({ at, message: joined(reason, advice) });
  }
  warnOfGaps(session, found.length > 0, notes);
  addUpgrades(session, notes);
  const channels = [
    system,
    channel,
    contextChannel(session, composition),
    toolsChannel(composition),
  ];
  return { channels, budgets, inputs, ...notes };
}

function choices(session: Session): Choice[] {
  const { profile, preset, offers } = compositionOf(session);
  const bundles = ownBundles(session).map(({ name }) => name);
  const presets = new Set([...offers.map(({ id }) => id), preset?.id ?? '']);
  return [
    { option: 'profile', values: profilesOf(session.release), selected: profile },
    preset ? { option: 'preset', values: [...presets], selected: preset.id } : [],
    bundles.length > 0
      ? { option: 'bundle', values: ['', ...bundles], selected: session.options.bundle ?? '' }
      : [],
  ].flat();
}

/**
 * A preset's files are judged under that preset, a profile's patch under that profile, and the files
 * of a bundle that the project publishes as installed.
 */
function variants(session: Session): Variant[] {
  const { files, options, release } = session;
  const home = homeOf(session);
  const hasFiles = (profile: string): boolean =>
    [PATCH_FILE, MANIFEST].some((name) =>
      files.exists(paths.child(profileFolder(home, profile), name)),
    );
  const own = options.profile || 'web';
  const profiles = profilesOf(release).filter(
    (each) => each === own || each === 'web' || hasFiles(each),
  );
  const presetsUnder = (under: Options): Variant[] =>
    compositionOf({ ...session, options: under }).offers.flatMap(({ id, place: folder }) =>
      folder ? { options: { ...under, preset: id }, folder } : [],
    );
  const published = ownBundles(session).flatMap((each): Variant[] => {
    const bundle = each.name;
    const places = [...patchPathsOf(each), each.manifest?.path ?? []].flat();
    return [
      ...presetsUnder({ profile: hasWebApp(own) ? own : 'web', bundle }).filter(({ folder = '' }) =>
        places.includes(folder),
      ),
      ...places.map((folder) => ({ options: { bundle }, folder })),
    ];
  });
  return [
    ...published,
    ...profiles.flatMap((profile) => presetsUnder({ profile })),
    ...profiles
      .filter((profile) => profile !== own && hasFiles(profile))
      .map((profile) => ({ options: { profile }, folder: profileFolder(home, profile) })),
  ];
}
