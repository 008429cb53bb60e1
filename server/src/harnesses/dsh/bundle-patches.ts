// Lays a profile's bundles over one another, and says why dsh does not take one.
import satisfies from 'semver/functions/satisfies';
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { excerpt, msg, t } from '../../i18n';
import type { Session } from '../../model/session';
import { fieldOf, fieldsOf, stringOf, stringsOf, valueAt } from '../../syntax/data';
import { Notes } from '../kit/notes';
import { Settings, type SettingsFormat } from '../kit/settings';
import { bundlesOf, manifestOf, patchesOf, profileManifest, type Bundle } from './bundles';
import type { Scope } from './expressions';
import { readPatch, type PatchedRows } from './patches';
import { has, isCurrent } from './releases';
import { PLUGIN_PREFIX } from './row';
import { bundleRows, usualBundles, type Profile } from './shipped';
import type { YamlFile } from './yaml-file';

const FORMAT: SettingsFormat = { parse: manifestOf };

export function applyBundles(
  session: Session,
  profile: Profile,
  scope: Scope,
  patched: PatchedRows,
  notes: Notes,
): void {
  const { release, env } = session;
  const [{ file, root } = {}] = new Settings(session, FORMAT, notes).read(
    profileManifest(session, profile),
  );
  const bundles = bundlesOf(session, profile);
  const lacking = usualBundles(profile).filter(
    (name) => !bundles.some((each) => each.name === name),
  );
  const list = fieldOf(valueAt(root, 'dsh', 'profile'), 'bundles');
  for (const name of lacking) {
    const reason = msg('`dsh.profile.bundles` lacks `{0}`, which this profile runs on.', name);
    notes.refuse(list ? file?.at(list.key) : file?.firstLine(), reason);
  }
  // What is lacking stands in, so that the other files are still judged.
  for (const bundle of [...lacking.map((name): Bundle => ({ name })), ...bundles]) {
    const rows = bundleRows(bundle.name, release, env);
    if (rows) patched.applyShipped(rows);
    else
      for (const source of patchesTaken(session, bundle, scope, notes)) patched.apply(source, true);
  }
}

/** A bundle counts whole or not at all. */
function patchesTaken(session: Session, bundle: Bundle, scope: Scope, notes: Notes): YamlFile[] {
  const { name, manifest, folder, patch } = bundle;
  if (patch) return [readPatch(session, patch, scope, notes) ?? []].flat();
  if (!manifest && name.startsWith(PLUGIN_PREFIX)) {
    notes.assumptions.push(t('What the bundle `{0}` changes is not shown.', name));
    return [];
  }
  const trial = new Notes('composition');
  const sources = readBundle(session, bundle, scope, trial);
  notes.configFiles.push(...trial.configFiles);
  notes.assumptions.push(...trial.assumptions);
  if (folder) notes.assumptions.push(t('The bundle `{0}` is taken for installed.', excerpt(name)));
  const effect = msg('skip the bundle `{0}`', excerpt(name));
  for (const cause of trial.causes) {
    if (cause.severity !== 'error') notes.causes.push(cause);
    else if (has(session.release, 'lostRows')) notes.causes.push({ ...cause, effect });
    else notes.stop(cause);
  }
  return trial.refusals.length > 0 ? [] : sources.map((source) => ({ ...source, notes }));
}

function readBundle(session: Session, bundle: Bundle, scope: Scope, notes: Notes): YamlFile[] {
  const { name, at, manifest } = bundle;
  if (!manifest) {
    const advice = msg('Run `dsh plugin --profile {0} install`.', paths.basename(scope.base));
    notes.refuse(at, msg('`{0}` is not installed in this profile.', excerpt(name)), { advice });
    return [];
  }
  const [{ root } = {}] = new Settings(session, FORMAT, notes).read(manifest.path);
  const patches = patchesOf(manifest);
  if (root && !patches) {
    const field = fieldOf(valueAt(root, 'dsh'), 'bundle');
    const reason = msg('The `package.json` of `{0}` has no `dsh.bundle.patch`.', excerpt(name));
    notes.refuse(field ? manifest.at(field.key) : at, reason);
  }
  if (isCurrent(session.release)) checkVersions(session, manifest, scope, notes);
  return (patches ?? []).flatMap(({ node, path }) => {
    if (path && session.files.exists(path)) return readPatch(session, path, scope, notes) ?? [];
    const typed = excerpt(stringOf(node) ?? manifest.text.slice(node.start, node.end));
    notes.refuse(manifest.at(node), msg('There is no patch file `{0}`.', typed));
    return [];
  });
}

/** `engines.dsh`, else the peers that are dsh's own, must allow the release, unless the user overruled that. */
function checkVersions(session: Session, manifest: SourceFile, scope: Scope, notes: Notes): void {
  const { version, note } = session.release;
  const { root } = manifestOf(manifest);
  const engine = fieldOf(valueAt(root, 'engines'), 'dsh');
  const peers = fieldsOf(valueAt(root, 'peerDependencies')).filter(
    ({ name, value }) =>
      `${name}-`.startsWith(PLUGIN_PREFIX) && !/^workspace:[*^~]$/.test(stringOf(value) ?? ''),
  );
  const unmet = (engine ? [engine] : peers).find(({ value }) => {
    const range = stringOf(value)?.trim();
    return !range || !satisfies(version, range, { includePrerelease: true });
  });
  if (!unmet) return;
  const key = ['name', 'version'].map((each) => stringOf(valueAt(root, each))).join('@');
  const exemptions = session.files.tryRead(paths.child(scope.base, 'compatibility.json'));
  if (stringsOf(valueAt(exemptions && manifestOf(exemptions).root, key)).includes(version)) return;
  const range = excerpt(stringOf(unmet.value) ?? '');
  // With a note, the release only stands for the version that runs.
  if (note) {
    notes.assumptions.push(
      t('Your version is taken to be one that `{0}` allows: {1}.', excerpt(key), range),
    );
    return;
  }
  const reason = msg('It asks for the versions `{0}`, and the release is {1}.', range, version);
  const advice = msg('Update the bundle, or correct `releases` in preamble.yaml.');
  notes.refuse(manifest.at(unmet.value), reason, { advice });
}
