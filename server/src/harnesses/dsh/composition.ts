// Which rows run: the profile's, changed by the patches, and under `web` a preset's.
import * as paths from '../../files/paths';
import { isLinkLoop } from '../../files/search';
import { excerpt, t } from '../../i18n';
import type { Switch } from '../../model/parts';
import type { Session } from '../../model/session';
import { unreadableCause } from '../../model/unreadable';
import { scalarOf, stringOf } from '../../syntax/data';
import { Layers } from '../kit/layers';
import { Notes } from '../kit/notes';
import { Config, writtenIn } from './config';
import { checkRows } from './conflicts';
import type { Scope } from './expressions';
import { homeOf } from './home';
import { PatchedRows } from './patches';
import { loadPreset, presetFolders, warnOfUnusedPresets, type Preset } from './presets';
import { configOf, flatten, pluginOf, rowOf, type Row } from './row';
import { AGENT_ROWS, DEFAULT_PRESET, profileRows, PROFILES, type Profile } from './shipped';
import { readYaml, type YamlFile } from './yaml-file';

export interface Composition {
  readonly profile: Profile;
  readonly preset?: Preset;
  /** The profile's rows and the preset's, without their groups, disabled ones included. */
  readonly hostRows: readonly Row[];
  readonly presetRows: readonly Row[];
  /** Where `provider` and `model` are looked up. */
  readonly models: Layers;
  readonly notes: Notes;
}

export function profileFolder(home: string, profile: Profile): string {
  return paths.join(home, 'profiles', profile);
}

/** The same for every working folder, so it is worked out once. */
export function compositionOf(session: Session): Composition {
  const { files, options, platform } = session;
  const key = JSON.stringify([homeOf(session), options.profile, options.preset, platform]);
  return files.memo(compositionOf, key, () => compose(session));
}

/** The running rows of a plugin, the preset's first. */
export function activeRows({ presetRows, hostRows }: Composition, plugin: string): Row[] {
  return [...presetRows, ...hostRows].filter((row) => !row.disabled && pluginOf(row) === plugin);
}

function compose(session: Session): Composition {
  const { files, options, platform } = session;
  const notes = new Notes('composition');
  const home = homeOf(session);
  const profile = PROFILES.find((each) => each === options.profile) ?? 'web';
  if (options.profile && options.profile !== profile) {
    notes.refuse(undefined, t('There is no profile `{0}`.', excerpt(options.profile)));
  }
  // Both patch files are applied to the profile's own file, so `baseUrl` is its folder.
  const scope = { dshHome: home, base: profileFolder(home, profile), platform };
  // dsh watches its home, and crashes on a link loop of any name there.
  for (const { name, kind } of files.list(home)) {
    const path = paths.child(home, name);
    if (kind === 'link' && isLinkLoop(files, path))
      notes.stop(unreadableCause(path, { fault: 'link-loop' }));
  }
  const patched = new PatchedRows(profileRows(profile), session, notes);
  patched.apply(scope.base, scope);
  patched.apply(home, scope);
  checkRows(patched.rows, 'profile', notes);

  const hostRows = flatten(patched.rows);
  const settings = readSettings(session, scope, notes);
  /** A section of `settings.yaml` over the config of its row. */
  const sectionOf = (name: string): Layers => {
    const section = new Config(settings && writtenIn(settings.file, settings.root, name));
    return new Layers([...configOf(rowOf(hostRows, name)).layers, ...section.layers]);
  };
  const folders = presetFolders(files, home);
  warnOfUnusedPresets(files, folders, notes);

  let preset: Preset | undefined;
  const roster = rowOf(hostRows, 'agent-presets');
  if (roster && !roster.disabled) {
    const usual = sectionOf('agent-presets')
      .all('default')
      .findLast(({ node }) => stringOf(node) !== undefined);
    const chosen = options.preset
      ? { id: options.preset }
      : { id: stringOf(usual?.node) ?? DEFAULT_PRESET, at: usual?.layer.file?.at(usual.node) };
    const offered = configOf(roster).boolean('includeUserRoot') === false ? [] : folders;
    preset = loadPreset(session, chosen, offered, scope, notes);
    checkRows(preset.rows, 'preset', notes);
    warnOfIdlePatches(patched, notes);
  } else if (options.preset) {
    notes.assumptions.push(t('This profile has no presets, so `{0}` is not used.', options.preset));
  }
  const models = sectionOf('agent-default-model');
  return { profile, preset, hostRows, presetRows: flatten(preset?.rows ?? []), models, notes };
}

function readSettings(session: Session, scope: Scope, notes: Notes): YamlFile | undefined {
  const settings = readYaml(session, paths.child(scope.dshHome, 'settings.yaml'), scope, notes);
  if (settings?.root && settings.root.kind !== 'map' && scalarOf(settings.root) !== null) {
    notes.refuse(settings.file.firstLine(), t('The settings must be a map of sections.'));
  }
  return settings;
}

function warnOfIdlePatches({ entries }: PatchedRows, notes: Notes): void {
  for (const [{ id = '', disabled }, places] of entries) {
    if (!disabled || !AGENT_ROWS.includes(id)) continue;
    const reason = t("Under the `web` profile only the preset's `{0}` row counts.", id);
    const advice = t(
      'Set it in a preset of your own, or move the entry to `profiles/headless/cordis.patch.yml`.',
    );
    for (const at of places) notes.warn(at, t('ignore this entry'), reason, { advice });
  }
}

/** Why no row of the plugin runs; nothing if one does. */
export function absenceOf(composition: Composition, plugin: string): Switch | undefined {
  if (activeRows(composition, plugin).length > 0) return undefined;
  const { preset, presetRows, hostRows } = composition;
  const row = rowOf(preset ? presetRows : hostRows, plugin);
  const at = row?.switchedAt ?? preset?.file?.firstLine();
  const reason = row
    ? t('The `{0}` row is disabled.', plugin)
    : t('The preset `{0}` has no `{1}` row.', preset?.id ?? '', plugin);
  return { reason, decidedBy: at && { at, label: plugin } };
}
