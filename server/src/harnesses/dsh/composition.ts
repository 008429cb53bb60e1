// Which rows run: the profile's, changed by the patches, and a preset's where the profile has those.
import * as paths from '../../files/paths';
import { isLinkLoop } from '../../files/search';
import { excerpt, msg, t } from '../../i18n';
import type { Switch } from '../../model/parts';
import type { Release } from '../../model/release';
import type { Session } from '../../model/session';
import { unreadableCause } from '../../model/unreadable';
import { scalarOf, stringOf } from '../../syntax/data';
import { Layers } from '../kit/layers';
import { Notes } from '../kit/notes';
import { Config, writtenIn } from './config';
import { checkRows } from './conflicts';
import type { Scope } from './expressions';
import { homeOf, profileFolder } from './home';
import { PatchedRows } from './patches';
import { folderOffers, warnOfUnusedFolders } from './preset-folders';
import { declaredOffers, loadPreset, type Offer, type Preset } from './presets';
import { has, rosterOf } from './releases';
import { configOf, flatten, pluginOf, rowOf, type Row } from './row';
import { AGENT_ROWS, DEFAULT_PRESET, profileRows, profilesOf, type Profile } from './shipped';
import { readYaml, type YamlFile } from './yaml-file';

export interface Composition {
  readonly profile: Profile;
  readonly release: Release;
  readonly preset?: Preset;
  /** All that can be chosen. */
  readonly offers: readonly Offer[];
  /** The profile's rows and the preset's, without their groups, disabled ones included. */
  readonly hostRows: readonly Row[];
  readonly presetRows: readonly Row[];
  /** Where `provider` and `model` are looked up. */
  readonly models: Layers;
  readonly notes: Notes;
}

/** The same for every working folder, so it is worked out once. */
export function compositionOf(session: Session): Composition {
  const { files, options, platform, release } = session;
  const facts = [homeOf(session), options.profile, options.preset, platform, release.version];
  const key = JSON.stringify(facts);
  return files.memo(compositionOf, key, () => compose(session));
}

/** The running rows of a plugin, the preset's first. */
export function activeRows({ presetRows, hostRows }: Composition, plugin: string): Row[] {
  return [...presetRows, ...hostRows].filter((row) => !row.disabled && pluginOf(row) === plugin);
}

function compose(session: Session): Composition {
  const { files, options, platform, release } = session;
  const notes = new Notes('composition');
  const home = homeOf(session);
  const profile = profilesOf(release).find((each) => each === options.profile) ?? 'web';
  if (options.profile && options.profile !== profile) {
    notes.refuse(undefined, msg('There is no profile `{0}`.', excerpt(options.profile)));
  }
  // Both patch files are applied to the profile's own file, so `baseUrl` is its folder.
  const scope = { dshHome: home, base: profileFolder(home, profile), platform };
  // dsh watches its home, and crashes on a link loop of any name there.
  for (const { name, kind } of files.list(home)) {
    const path = paths.child(home, name);
    if (kind === 'link' && isLinkLoop(files, path))
      notes.stop(unreadableCause(path, { fault: 'link-loop' }));
  }
  const patched = new PatchedRows(profileRows(profile, release), session, notes);
  patched.apply(scope.base, scope);
  patched.apply(home, scope);
  checkRows(patched.rows, 'profile', release, notes);

  const hostRows = flatten(patched.rows);
  const settings = readSettings(session, scope, notes);
  /** A section of `settings.yaml` over the config of its row. */
  const sectionOf = (name: string): Layers => {
    const section = new Config(settings && writtenIn(settings.file, settings.root, name));
    return new Layers([...configOf(rowOf(hostRows, name)).layers, ...section.layers]);
  };
  const hasRows = has(release, 'presetRows');
  if (!hasRows) warnOfUnusedFolders(session, notes);

  let preset: Preset | undefined;
  let offers: Offer[] = [];
  const roster = rowOf(hostRows, rosterOf(release));
  if (roster && !roster.disabled) {
    const section = sectionOf(rosterOf(release));
    // Of a `settings.yaml` that is still to be imported, only the selection is taken.
    const defaults = hasRows
      ? [...configOf(roster).all('default'), ...section.all('selectedDefault')]
      : section.all('default');
    const usual = defaults.findLast(({ node }) => stringOf(node) !== undefined);
    const chosen = options.preset
      ? { id: options.preset }
      : { id: stringOf(usual?.node) ?? DEFAULT_PRESET, at: usual?.layer.file?.at(usual.node) };
    offers = hasRows
      ? declaredOffers(hostRows, release)
      : folderOffers(session, scope, configOf(roster).boolean('includeUserRoot') !== false);
    preset = loadPreset(chosen, offers, release, notes);
    checkRows(preset.rows, 'preset', release, notes);
    warnOfIdlePatches(patched, profile, notes);
  } else if (options.preset) {
    notes.assumptions.push(t('This profile has no presets, so `{0}` is not used.', options.preset));
  }
  const models = sectionOf('agent-default-model');
  const presetRows = flatten(preset?.rows ?? []);
  return { profile, release, preset, offers, hostRows, presetRows, models, notes };
}

function readSettings(session: Session, scope: Scope, notes: Notes): YamlFile | undefined {
  const settings = readYaml(session, paths.child(scope.dshHome, 'settings.yaml'), scope, notes);
  if (settings?.root && settings.root.kind !== 'map' && scalarOf(settings.root) !== null) {
    notes.refuse(settings.file.firstLine(), msg('The settings must be a map of sections.'));
  }
  return settings;
}

function warnOfIdlePatches({ entries }: PatchedRows, profile: Profile, notes: Notes): void {
  for (const [{ id = '', disabled }, places] of entries) {
    if (!disabled || !AGENT_ROWS.includes(id)) continue;
    const reason = msg("Under the `{0}` profile only the preset's `{1}` row counts.", profile, id);
    const advice = msg(
      'Set it in a preset of your own, or move the entry to `profiles/headless/cordis.patch.yml`.',
    );
    for (const at of places) notes.warn(at, msg('ignore this entry'), reason, { advice });
  }
}

/** Why no row of the plugin runs; nothing if one does. */
export function absenceOf(composition: Composition, plugin: string): Switch | undefined {
  if (activeRows(composition, plugin).length > 0) return undefined;
  const { preset, presetRows, hostRows } = composition;
  const row = rowOf(preset ? presetRows : hostRows, plugin);
  const at = row?.switchedAt ?? preset?.written?.at;
  const reason = row
    ? msg('The `{0}` row is disabled.', plugin)
    : msg('The preset `{0}` has no `{1}` row.', preset?.id ?? '', plugin);
  return { reason, decidedBy: at && { at, label: plugin } };
}
