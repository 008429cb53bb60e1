// What shows which release of dsh is in use.
import { Files, sameJson } from '../../files/files';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import { excerpt, t } from '../../i18n';
import type { Sign } from '../../model/release';
import type { Session } from '../../model/session';
import { installedPackage } from '../kit/releases';
import { ownBundles } from './bundles';
import { homeOf, profileFolder } from './home';
import { formatOf, NEWEST_FORMAT, signOfFormat } from './log';
import { presetFolders } from './preset-folders';
import { signsAbove } from './published';
import { SINCE } from './releases';
import { changeWith } from './shipped';
import { declaredPresetsOf, usagesIn } from './version-specific';

export function signsOf(session: Session): Sign[] {
  const { files, options, root } = session;
  const home = homeOf(session);
  const shown = (path: string): string => paths.display(path, session);
  const present = (path: string, from: string): Sign[] =>
    files.exists(path) ? [{ what: shown(path), from }] : [];
  const inFiles = usagesIn(session).map(({ form, change, isNew, file, at }): Sign => {
    const typed = excerpt(file.text.slice(at.start, at.end));
    const what =
      form === 'folder' ? shown(paths.dirname(at.path)) : t('`{0}` in {1}', typed, shown(at.path));
    return isNew ? { what, from: SINCE[change] } : { what, before: SINCE[change] };
  });
  const { preset = '', profile = '' } = options;
  const own = [...presetFolders(session).map(({ id }) => id), ...declaredPresetsOf(session)];
  const shipped = own.includes(preset) ? '' : preset;
  const change = changeWith(profile);
  const asked = [
    shipped === 'ptc' ? { what: '`preset: ptc`', from: SINCE.ptc } : [],
    shipped === 'code' ? { what: '`preset: code`', before: SINCE.ptc } : [],
    change ? { what: `\`profile: ${profile}\``, from: SINCE[change] } : [],
  ];
  const installed = installedPackage(session, '@deepseek-ai/dsh', [
    root,
    paths.child(home, 'profiles'),
  ]);
  const published = [
    ...ownBundles(session).flatMap(({ folder }) => folder ?? []),
    ...presetFolders(session).flatMap(({ path, isPublished }) => (isPublished ? path : [])),
  ];
  return [
    ...(installed.length > 0 ? installed : published.flatMap((each) => signsAbove(session, each))),
    ...inFiles,
    ...asked.flat(),
    ...present(paths.child(home, 'settings.yaml.imported'), SINCE.presetRows),
    ...present(profileFolder(home, 'desktop'), SINCE.ptc),
    ...inLogs(files, paths.child(home, 'sessions')),
  ];
}

/** Logs outlive an upgrade, so only the newest format counts. */
const inLogs = query((files: Files, root: string): Sign[] => {
  const foldersIn = (folder: string): string[] =>
    files.list(folder).map(({ name }) => paths.child(folder, name));
  let newest = -1;
  for (const folder of foldersIn(root).flatMap(foldersIn)) {
    // Past the cache, or each session's folder would be watched.
    const entries = files.disk.list(folder);
    for (const { name } of 'fault' in entries ? [] : entries)
      newest = Math.max(newest, formatOf(name) ?? -1);
    if (newest >= NEWEST_FORMAT) break;
  }
  return [signOfFormat(newest) ?? []].flat();
}, sameJson);
