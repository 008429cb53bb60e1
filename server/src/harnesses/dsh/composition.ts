// Which rows run: the profile's, changed by the patches, and under `web` a preset's.
import type { Part } from '../../model/assembly';
import { fieldOf } from '../../syntax/data';
import * as paths from '../../files/paths';
import type { Location } from '../../files/source-file';
import { excerpt, t } from '../../i18n';
import type { Session } from '../../model/harness';
import { Config } from './config';
import { checkRows } from './conflicts';
import type { Scope } from './expressions';
import { homeOf } from './home';
import { refuseLoopsInHome } from './link-loops';
import { PatchedRows, warnOfOtherExtension } from './patches';
import { loadPreset, presetFolders, warnOfUnusedPresets, type Preset } from './presets';
import { Report } from './report';
import { configOf, flatten, isPlugin, readYaml, type Row } from './rows';
import { AGENT_ROWS, DEFAULT_PRESET, profileRows, PROFILES, type Profile } from './shipped';

export interface Composition {
  readonly profile: Profile;
  readonly preset?: Preset;
  /** The profile's rows and the preset's, without their groups, disabled ones included. */
  readonly hostRows: readonly Row[];
  readonly presetRows: readonly Row[];
  /** Where `provider` and `model` are looked up, best first. */
  readonly models: readonly Config[];
  readonly report: Report;
}

export type Absence = Pick<Part, 'reason' | 'decidedBy'>;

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
  return [...presetRows, ...hostRows].filter((row) => !row.disabled && isPlugin(row, plugin));
}

function compose(session: Session): Composition {
  const { files, options, platform } = session;
  const report = new Report();
  const home = homeOf(session);
  const profile = PROFILES.find((each) => each === options.profile) ?? 'web';
  if (options.profile && options.profile !== profile) {
    report.refuse(undefined, t('There is no profile `{0}`.', excerpt(options.profile)));
  }
  // Both patch files are applied to the profile's own file, so `baseUrl` is its folder.
  const scope = { dshHome: home, base: profileFolder(home, profile), platform };
  refuseLoopsInHome(files, home, report);
  const patched = new PatchedRows(profileRows(profile), files, report);
  patched.apply(scope.base, scope);
  patched.apply(home, scope);
  checkRows(patched.rows, 'profile', report);

  const hostRows = flatten(patched.rows);
  const hostRow = (plugin: string): Row | undefined =>
    hostRows.find((row) => isPlugin(row, plugin));
  const settings = readSettings(session, scope, report);
  const folders = presetFolders(files, home);
  warnOfUnusedPresets(files, folders, report);

  let preset: Preset | undefined;
  const roster = hostRow('agent-presets');
  if (roster && !roster.disabled) {
    const chosen = options.preset
      ? { id: options.preset }
      : defaultPreset([settings('agent-presets'), configOf(roster)]);
    const offered = configOf(roster).boolean('includeUserRoot') === false ? [] : folders;
    preset = loadPreset(files, chosen, offered, scope, report);
    checkRows(preset.rows, 'preset', report);
    warnOfIdlePatches(patched, report);
  } else if (options.preset) {
    report.assumptions.push(
      t('This profile has no presets, so `{0}` is not used.', options.preset),
    );
  }
  const models = [settings('agent-default-model'), configOf(hostRow('agent-default-model'))];
  return { profile, preset, hostRows, presetRows: flatten(preset?.rows ?? []), models, report };
}

/** Gives each section of `settings.yaml`. */
function readSettings({ files }: Session, scope: Scope, report: Report): (name: string) => Config {
  const path = paths.child(scope.dshHome, 'settings.yaml');
  warnOfOtherExtension(files, path, report);
  const { file, root } = readYaml(files, path, report) ?? {};
  const isEmpty = !root || (root.kind === 'scalar' && root.value === null);
  if (file && !isEmpty && root.kind !== 'map') {
    report.refuse(file.firstLine(), t('The settings must be a map of sections.'));
  }
  return (name) => {
    const field = fieldOf(root, name);
    return new Config({}, file && field && { ...field, file, scope });
  };
}

function defaultPreset(configs: readonly Config[]): { id: string; at?: Location } {
  const config = configs.find((each) => each.string('default') !== undefined);
  const field = config?.field('default');
  return { id: config?.string('default') ?? DEFAULT_PRESET, at: field?.file.at(field.value) };
}

function warnOfIdlePatches({ entries }: PatchedRows, report: Report): void {
  for (const [{ id = '', disabled }, places] of entries) {
    if (!disabled || !AGENT_ROWS.includes(id)) continue;
    const reason = t("Under the `web` profile only the preset's `{0}` row counts.", id);
    const advice = t(
      'Set it in a preset of your own, or move the entry to `profiles/headless/cordis.patch.yml`.',
    );
    for (const at of places) report.warn(at, t('ignore this entry'), reason, { advice });
  }
}

/** Why no row of the plugin runs; nothing if one does. */
export function absenceOf(composition: Composition, plugin: string): Absence | undefined {
  if (activeRows(composition, plugin).length > 0) return undefined;
  const { preset, presetRows, hostRows } = composition;
  const row = (preset ? presetRows : hostRows).find((each) => isPlugin(each, plugin));
  const at = row?.switchedAt ?? preset?.file?.firstLine();
  const reason = row
    ? t('The `{0}` row is disabled.', plugin)
    : t('The preset `{0}` has no `{1}` row.', preset?.id ?? '', plugin);
  return { reason, decidedBy: at && { at, label: plugin } };
}
