import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import type { Location, SourceFile } from '../../files/source-file';
import { excerpt, listOf, t } from '../../i18n';
import { changeTo } from '../../model/cause';
import type { Session } from '../../model/session';
import { nearest } from '../../syntax/nearest';
import type { Notes } from '../kit/notes';
import type { Scope } from './expressions';
import type { Row } from './row';
import { readRows } from './rows';
import { checkTags } from './schema';
import { DEFAULT_PRESET, presetRows, SHIPPED_PRESETS } from './shipped';
import { readYaml } from './yaml-file';

const PRESET_FILE = 'agent.cordis.yml';
const PRESET_ID = /^[a-z0-9][a-z0-9-]*$/;

export interface Preset {
  readonly id: string;
  /** A shipped preset has none. */
  readonly file?: SourceFile;
  readonly rows: readonly Row[];
  /** Set where dsh refuses the preset. The default's rows stand in, so other files are still judged. */
  readonly isBroken?: boolean;
}

/** A folder in the home's `.agent-presets`. */
export interface PresetFolder {
  readonly id: string;
  readonly path: string;
  /** Why dsh never offers it. */
  readonly flaw?: 'shipped' | 'id' | 'link';
}

export function presetFolders(files: Files, home: string): PresetFolder[] {
  const root = paths.child(home, '.agent-presets');
  return files.list(root).flatMap(({ name: id, kind }): PresetFolder[] => {
    const path = paths.child(root, id);
    if (!files.isFolder(path)) return [];
    if (SHIPPED_PRESETS.includes(id)) return [{ id, path, flaw: 'shipped' }];
    if (!PRESET_ID.test(id)) return [{ id, path, flaw: 'id' }];
    return [{ id, path, flaw: kind === 'link' ? 'link' : undefined }];
  });
}

export function presetIds(folders: readonly PresetFolder[]): string[] {
  return [...SHIPPED_PRESETS, ...folders.filter(({ flaw }) => !flaw).map(({ id }) => id)];
}

/** `chosen.at` is the setting that names the preset, unless the caller did. */
export function loadPreset(
  session: Session,
  chosen: { id: string; at?: Location },
  folders: readonly PresetFolder[],
  scope: Omit<Scope, 'base'>,
  notes: Notes,
): Preset {
  const { id, at } = chosen;
  if (SHIPPED_PRESETS.includes(id)) return { id, rows: presetRows(id) };
  const broken = { id, rows: presetRows(DEFAULT_PRESET), isBroken: true };
  const folder = folders.find((each) => each.id === id && !each.flaw);
  if (!folder) {
    const known = presetIds(folders);
    const meant = nearest(id, known);
    const reason = t('There is no preset `{0}`. The presets are {1}.', excerpt(id), listOf(known));
    notes.refuse(at, reason, { fixes: at && meant ? [changeTo(at, meant)] : [] });
    return broken;
  }
  const path = paths.child(folder.path, PRESET_FILE);
  const refusalsBefore = notes.refusals.length;
  const source = readYaml(session, path, { ...scope, base: folder.path }, notes);
  if (!source) {
    const isExplained = notes.refusals.length > refusalsBefore;
    if (!isExplained) notes.refuse(at, t('The preset `{0}` has no `{1}`.', id, PRESET_FILE));
    return broken;
  }
  const { file, root } = source;
  if (root?.kind !== 'list') {
    notes.refuse(file.firstLine(), t('A preset must be a list of plugin rows.'));
    return broken;
  }

  checkTags(root, source);
  const rows = readRows(root, source);
  return { id, file, rows, isBroken: notes.refusals.length > refusalsBefore };
}

export function warnOfUnusedPresets(
  files: Files,
  folders: readonly PresetFolder[],
  notes: Notes,
): void {
  for (const { id, path, flaw } of folders) {
    const file = flaw && files.tryRead(paths.child(path, PRESET_FILE));
    if (!file) continue;
    const [reason, advice] = explain(flaw, excerpt(id));
    notes.warn(file.firstLine(), t('never use this preset'), reason, { advice });
  }
}

function explain(flaw: NonNullable<PresetFolder['flaw']>, id: string): [string, string] {
  switch (flaw) {
    case 'shipped':
      return [
        t('The shipped preset `{0}` wins over one of the same id.', id),
        t('Rename this folder. Do not edit the shipped preset: an upgrade undoes that.'),
      ];
    case 'id':
      return [
        t('`{0}` is not a valid preset id.', id),
        t('Name the folder with a-z, 0-9 and hyphens only.'),
      ];
    case 'link':
      return [t('Its folder is a link.'), t('Make it a real folder, and link the files in it.')];
  }
}
