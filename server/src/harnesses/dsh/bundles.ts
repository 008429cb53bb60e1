// A bundle is a package whose `package.json` names patch files. These are the ones that a profile has.
import { sameJson, type Files } from '../../files/files';
import * as paths from '../../files/paths';
import { perFile, type Location, type SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import type { Session } from '../../model/session';
import { itemsOf, stringOf, valueAt, type DataDocument, type DataNode } from '../../syntax/data';
import { parseJson } from '../../syntax/json';
import { homeOf, profileFolder } from './home';
import { usualBundles, type Profile } from './shipped';

export const MANIFEST = 'package.json';

/** Beside the project's root itself, the folders whose subfolders may be bundles. */
const PACKAGE_FOLDERS = ['.', 'packages', 'bundles', 'plugins', 'presets'];

export interface Bundle {
  readonly name: string;
  /** Where the profile lists it. */
  readonly at?: Location;
  /** Its `package.json`, unless it is not to be found. */
  readonly manifest?: SourceFile;
  /** Set where it is only taken for installed. */
  readonly isAssumed?: boolean;
}

/** dsh reads a `package.json` with `JSON.parse`, which fails on a BOM. */
export const manifestOf = perFile((file): DataDocument => {
  const { root, faults } = parseJson(file.text);
  if (faults.length > 0) return { faults };
  if (!file.hasBom) return { root, faults };
  const message = msg('This file starts with a BOM, which is not valid JSON.');
  return { faults: [{ kind: 'syntax', message, start: 0, end: file.firstLine().end }] };
});

export function profileManifest(session: Session, profile: Profile): string {
  return paths.child(profileFolder(homeOf(session), profile), MANIFEST);
}

/** In the order of their patches. The project's own copy of one takes the place of the installed. */
export function bundlesOf(session: Session, profile: Profile): Bundle[] {
  const { files } = session;
  const own = assumedFolders(session).flatMap((folder) => {
    const manifest = files.tryRead(paths.child(folder, MANIFEST));
    const name = stringOf(valueAt(manifest && parseJson(manifest.text).root, 'name'));
    return { name: name ?? paths.basename(folder), manifest, isAssumed: true };
  });
  const path = profileManifest(session, profile);
  const file = files.tryRead(path);
  const list = file && manifestOf(file).root;
  const listed: Bundle[] = list
    ? itemsOf(valueAt(list, 'dsh', 'profile', 'bundles')).map((node) => ({
        name: stringOf(node) ?? file.text.slice(node.start, node.end),
        at: file.at(node),
      }))
    : usualBundles(profile).map((name) => ({ name }));
  return [
    ...listed.map((bundle) => ({
      ...bundle,
      ...(own.find(({ name }) => name === bundle.name) ?? {
        manifest: bundle.at && resolvePackage(files, paths.dirname(path), bundle.name),
      }),
    })),
    ...own.filter(({ name }) => !listed.some((bundle) => bundle.name === name)),
  ];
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

/** The bundles that the project publishes, and those that `--install` names. */
export function assumedFolders(session: Session): string[] {
  const { files, options, root } = session;
  const given = session
    .installs()
    .flatMap(({ folder, origin }) => (origin === 'flag' ? folder : []));
  const places = options.installed === 'no' ? given : [root, ...given];
  return [...new Set(places.flatMap((place) => publishedIn(files, place)))];
}

function publishedIn(files: Files, root: string): readonly string[] {
  const find = (): string[] => {
    const below = PACKAGE_FOLDERS.map((name) => paths.resolve(root, name)).flatMap((folder) =>
      files
        .list(folder)
        .flatMap(({ name, kind }) => (kind === 'folder' ? paths.child(folder, name) : [])),
    );
    const isBundle = (folder: string): boolean => {
      const manifest = files.tryRead(paths.child(folder, MANIFEST));
      return !!manifest && !!valueAt(parseJson(manifest.text).root, 'dsh', 'bundle');
    };
    return [root, ...below]
      .filter(isBundle)
      .filter((folder) => folder === root || !files.exists(paths.child(folder, '.git')));
  };
  return files.memo(publishedIn, root, find, sameJson);
}
