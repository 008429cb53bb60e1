// Which rows run: those of the profile's bundles, changed by the patches, and a preset's where the profile has those.
import * as paths from '../../files/paths';
import { isLinkLoop } from '../../files/search';
import { excerpt, joined, msg, t } from '../../i18n';
import type { Switch } from '../../model/parts';
import type { Release } from '../../model/release';
import type { Session } from '../../model/session';
import { unreadableCause } from '../../model/unreadable';
import { scalarOf, stringOf } from '../../syntax/data';
import { Layers } from '../kit/layers';
import { Notes } from '../kit/notes';
import { applyBundles } from './bundle-patches';
import { bundlesOf, givenFolders, resolvePackage } from './bundles';
import { Config, writtenIn } from './config';
import { checkRows } from './conflicts';
import type { Scope } from './expressions';
import { homeOf, profileFolder } from './home';
import { PATCH_FILE, PatchedRows, readPatch } from './patches';
import { folderOffers, warnOfUnusedFolders } from './preset-folders';
import { declaredOffers, loadPreset, type Offer, type Preset } from './presets';
import { has, isCurrent, rosterOf } from './releases';
import { configOf, flatten, pluginOf, rowOf, type Row } from './row';
import { AGENT_ROWS, DEFAULT_PRESET, MODEL_ROWS, profilesOf, type Profile } from './shipped';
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
  /** Where `provider` and `model` are looked up, unless the program that drives dsh names them. */
  readonly models?: Layers;
  readonly notes: Notes;
}

/** The same for every working folder, so it is worked out once. */
export function compositionOf(session: Session): Composition {
  const { files, options, platform, release, root, env } = session;
  const asked = [options.profile, options.preset, options.bundle, root, givenFolders(session)];
  const facts = [homeOf(session), platform, env.DSH_SYSTEM_PROMPT, release.version, release.note];
  const key = JSON.stringify([asked, facts]);
  return files.memo(compositionOf, key, () => compose(session));
}

/** The running rows of a plugin, the preset's first. */
export function activeRows({ presetRows, hostRows }: Composition, plugin: string): Row[] {
  return [...presetRows, ...hostRows].filter((row) => !row.disabled && pluginOf(row) === plugin);
}

function compose(session: Session): Composition {
  const { files, options, release } = session;
  const notes = new Notes('composition');
  const home = homeOf(session);
  const profile = profilesOf(release).find((each) => each === options.profile) ?? 'web';
  if (options.profile && options.profile !== profile) {
    notes.refuse(undefined, msg('There is no profile `{0}`.', excerpt(options.profile)));
  }
  const scope = scopeOf(session, profile);
  // Before the current release, dsh watches its home and crashes on a link loop of any name there.
  for (const { name, kind } of isCurrent(release) ? [] : files.list(home)) {
    const path = paths.child(home, name);
    if (kind === 'link' && isLinkLoop(files, path))
      notes.stop(unreadableCause(path, { fault: 'link-loop' }));
  }
  const patched = new PatchedRows();
  applyBundles(session, profile, scope, patched, notes);
  for (const folder of [scope.base, home]) {
    const source = readPatch(session, paths.child(folder, PATCH_FILE), scope, notes);
    if (source) patched.apply(source);
  }
  const modelRow = MODEL_ROWS[profile];
  const needs = ['system-prompt', ...(modelRow ? [modelRow] : [])];
  checkRows(patched.rows, { kind: 'profile', release, notes, needs });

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
    const defaults = [
      ...section.all('default'),
      ...(hasRows ? section.all('selectedDefault') : []),
    ];
    const usual = defaults.findLast(({ node }) => stringOf(node) !== undefined);
    const chosen = options.preset
      ? { id: options.preset }
      : { id: stringOf(usual?.node) ?? DEFAULT_PRESET, at: usual?.layer.file?.at(usual.node) };
    offers = hasRows
      ? declaredOffers(hostRows, release)
      : folderOffers(session, scope, configOf(roster).boolean('includeUserRoot') !== false);
    preset = loadPreset(chosen, offers, release, notes);
    checkRows(preset.rows, { kind: 'preset', release, notes });
    warnOfIdlePatches(patched, profile, notes);
  } else if (options.preset) {
    notes.assumptions.push(t('This profile has no presets, so `{0}` is not used.', options.preset));
  }
  const models = modelRow ? sectionOf(modelRow) : undefined;
  const presetRows = flatten(preset?.rows ?? []);
  const composition = { profile, release, preset, offers, hostRows, presetRows, models, notes };
  if (isCurrent(release) && activeRows(composition, 'agent-instructions').length > 1) {
    notes.assumptions.push(
      t(
        'Only the first `agent-instructions` row is shown. The others may each send a message too.',
      ),
    );
  }
  return composition;
}

function scopeOf(session: Session, profile: Profile): Scope {
  const dshHome = homeOf(session);
  // Every patch is applied to the profile's own file, so `baseUrl` is its folder.
  const base = profileFolder(dshHome, profile);
  const folderOf = (name: string): string | undefined => {
    const listed = bundlesOf(session, profile).find((bundle) => bundle.name === name);
    const manifest = listed?.manifest ?? resolvePackage(session.files, base, name);
    return manifest && paths.dirname(manifest.path);
  };
  return { dshHome, base, platform: session.platform, folderOf };
}

/** Later releases only move the file into the profile's patch, too late for the first request. */
function readSettings(session: Session, scope: Scope, notes: Notes): YamlFile | undefined {
  if (has(session.release, 'presetRows')) return undefined;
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
  const { preset, presetRows, hostRows, release } = composition;
  const own = rowOf(preset ? presetRows : hostRows, plugin);
  const row = [own, rowOf(hostRows, rosterOf(release))].find((each) => each?.failure) ?? own;
  const at = row?.switchedAt ?? preset?.written?.at;
  const label = row ? pluginOf(row) : plugin;
  let reason = msg('The profile has no `{0}` row.', plugin);
  if (row?.failure) reason = joined(msg('The `{0}` row fails to start.', label), row.failure);
  else if (row) reason = msg('The `{0}` row is disabled.', plugin);
  else if (preset) reason = msg('The preset `{0}` has no `{1}` row.', preset.id, plugin);
  return { reason, decidedBy: at && { at, label } };
}
