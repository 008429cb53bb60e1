// A bundle is a package whose `package.json` names patch files. These are the ones that a profile has.
import { sameJson, type Files } from '../../files/files';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import { perFile, type Location, type SourceFile } from '../../files/source-file';
import type { Session } from '../../model/session';
import { itemsOf, stringOf, valueAt, type DataDocument, type DataNode } from '../../syntax/data';
import { parseJson } from '../../syntax/json';
import { jsonAt, refusedForBom } from '../kit/settings';
import { entriesIn, presetsAmong } from './entries';
import { homeOf, profileFolder } from './home';
import { PATCH_FILE } from './patches';
import { foldersWith, MANIFEST } from './published';
import { usualBundles, type Profile } from './shipped';

export interface Bundle {
  readonly name: string;
  /** Where the profile lists it. */
  readonly at?: Location;
  /** Its `package.json`, unless it is not to be found. */
  readonly manifest?: SourceFile;
  /** Set for one of the user's own, which is only taken for installed. */
  readonly folder?: string;
  /** Set for a patch that no `package.json` names, which its users copy into their homes. */
  readonly patch?: string;
}

/** dsh reads a `package.json` with `JSON.parse`, which fails on a BOM. */
export const manifestOf = perFile((file): DataDocument => {
  const { root, faults } = parseJson(file.text);
  if (faults.length > 0) return { faults };
  return file.hasBom ? refusedForBom(file) : { root, faults };
});

export function profileManifest(session: Session, profile: Profile): string {
  return paths.child(profileFolder(homeOf(session), profile), MANIFEST);
}

/** In the order of their patches. One that is taken for installed comes last, or in its copy's place. */
export function bundlesOf(session: Session, profile: Profile): Bundle[] {
  const listed = listedIn(session, profile);
  const assumed = assumedIn(session, listed);
  return [
    ...listed.map((bundle) => ({ ...bundle, ...assumed.find(({ name }) => name === bundle.name) })),
    ...assumed.filter(({ name }) => !listed.some((bundle) => bundle.name === name)),
  ];
}

export function listedIn(session: Session, profile: Profile): Bundle[] {
  const { files } = session;
  const path = profileManifest(session, profile);
  const file = files.tryRead(path);
  const root = file && manifestOf(file).root;
  if (!root) return usualBundles(profile).map((name) => ({ name }));
  return itemsOf(valueAt(root, 'dsh', 'profile', 'bundles')).map((node) => {
    const name = stringOf(node) ?? file.text.slice(node.start, node.end);
    return { name, at: file.at(node), manifest: resolvePackage(files, paths.dirname(path), name) };
  });
}

/** Those that `--install` or the option `bundle` names, and one that alone has the preset asked for. */
function assumedIn(session: Session, listed: readonly Bundle[]): Bundle[] {
  const { bundle: picked, preset = '' } = session.options;
  const given = givenFolders(session);
  return ownBundles(session).filter((bundle) => {
    if (bundle.name === picked || given.includes(bundle.folder ?? '')) return true;
    const isListed = listed.some(({ name }) => name === bundle.name);
    return !!preset && !isListed && presetsOf(session.files, bundle).includes(preset);
  });
}

function presetsOf(files: Files, bundle: Bundle): string[] {
  const patches = patchPathsOf(bundle).flatMap((path) => files.tryRead(path) ?? []);
  // An entry without `name` only changes a shipped preset.
  return presetsAmong(
    patches.flatMap((file) => entriesIn(file)).filter(({ node }) => valueAt(node, 'name')),
  );
}

export function patchPathsOf({ manifest, patch }: Bundle): string[] {
  if (patch) return [patch];
  return ((manifest && patchesOf(manifest)) ?? []).flatMap(({ path }) => path ?? []);
}

/** A package's `package.json`, where Node finds it from this folder, with links followed. */
export function resolvePackage(files: Files, from: string, name: string): SourceFile | undefined {
  const folder = paths
    .ancestors(from)
    .map((each) => paths.join(each, 'node_modules', name))
    .find((each) => files.exists(paths.child(each, MANIFEST)));
  return folder === undefined
    ? undefined
    : files.tryRead(paths.child(files.realPath(folder), MANIFEST));
}

/** What `dsh.bundle.patch` names: one path, or a list of them. */
export function patchesOf(manifest: SourceFile): { node: DataNode; path?: string }[] | undefined {
  const patch = valueAt(manifestOf(manifest).root, 'dsh', 'bundle', 'patch');
  if (!patch) return undefined;
  return (patch.kind === 'list' ? patch.items : [patch]).map((node) => {
    const name = stringOf(node);
    return { node, path: name && paths.join(paths.dirname(manifest.path), name) };
  });
}

/** The bundles and patches that the project publishes, and those in the folders that `--install` names. */
export function ownBundles(session: Session): Bundle[] {
  const { files, root } = session;
  const bundles = [...new Set([...bundlesIn(files, root), ...givenFolders(session)])].map(
    (folder) => {
      const manifest = files.tryRead(paths.child(folder, MANIFEST));
      const name = stringOf(valueAt(jsonAt(files, paths.child(folder, MANIFEST)), 'name'));
      return { name: name ?? paths.basename(folder), manifest, folder };
    },
  );
  const named = bundles.flatMap(patchPathsOf);
  const patches = foldersWith(files, root, PATCH_FILE)
    .filter((folder) => !bundles.some((bundle) => bundle.folder === folder))
    .map((folder) => ({ folder, patch: paths.child(folder, PATCH_FILE) }))
    .filter(({ patch }) => !named.includes(patch) && !paths.isWithin(homeOf(session), patch))
    .map((each) => ({ ...each, name: paths.relativePosix(root, each.patch) }));
  return [...bundles, ...patches];
}

export function givenFolders({ files, installs }: Session): string[] {
  return installs().flatMap(({ folder, origin }) =>
    origin === 'flag' ? bundlesIn(files, folder) : [],
  );
}

const bundlesIn = query(
  (files: Files, root: string): readonly string[] =>
    foldersWith(files, root, MANIFEST).filter((folder) =>
      valueAt(jsonAt(files, paths.child(folder, MANIFEST)), 'dsh', 'bundle'),
    ),
  sameJson,
);
