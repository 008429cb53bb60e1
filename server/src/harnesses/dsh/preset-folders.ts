// The folders in the home's `.agent-presets`, which hold the user's presets until these become rows.
import * as paths from '../../files/paths';
import { excerpt, msg, type Message } from '../../i18n';
import type { Session } from '../../model/session';
import type { Notes } from '../kit/notes';
import type { Scope } from './expressions';
import { homeOf } from './home';
import { shippedOffer, type Offer } from './presets';
import { foldersWith } from './published';
import { readRows } from './rows';
import { checkTags } from './schema';
import { shippedPresets } from './shipped';
import { readYaml } from './yaml-file';

export const PRESET_FILE = 'agent.cordis.yml';
const PRESET_ID = /^[a-z0-9][a-z0-9-]*$/;

export interface PresetFolder {
  readonly id: string;
  readonly path: string;
  /** Why dsh never offers it. */
  readonly flaw?: 'shipped' | 'id' | 'link';
  /** Set for one in the project, which is judged as if it were copied into the home. */
  readonly isPublished?: boolean;
}

export function presetFolders(session: Session): PresetFolder[] {
  const { files, root, release } = session;
  const all = inHome(session);
  const taken = [...shippedPresets(release), ...all.map(({ id }) => id)];
  for (const path of foldersWith(files, root, PRESET_FILE)) {
    if (paths.isWithin(homeOf(session), path)) continue;
    // Its installer chooses the id, so the folder's name is no fault.
    let id = paths
      .basename(path)
      .toLowerCase()
      .replace(/[^a-z\d]+/g, '-');
    while (taken.includes(id) || !PRESET_ID.test(id)) id = `own-${id}`;
    taken.push(id);
    all.push({ id, path, isPublished: true });
  }
  return all;
}

function inHome(session: Session): PresetFolder[] {
  const { files, release } = session;
  const root = paths.child(homeOf(session), '.agent-presets');
  return files.list(root).flatMap(({ name: id, kind }): PresetFolder[] => {
    const path = paths.child(root, id);
    if (!files.isFolder(path)) return [];
    if (shippedPresets(release).includes(id)) return [{ id, path, flaw: 'shipped' }];
    if (!PRESET_ID.test(id)) return [{ id, path, flaw: 'id' }];
    return [{ id, path, flaw: kind === 'link' ? 'link' : undefined }];
  });
}

export function folderOffers(session: Session, scope: Scope, hasUserRoot: boolean): Offer[] {
  const { release } = session;
  const folders = hasUserRoot ? presetFolders(session).filter(({ flaw }) => !flaw) : [];
  const offerOf = ({ id, path: folder }: PresetFolder): Offer => ({
    id,
    place: folder,
    load(notes, at) {
      const refusalsBefore = notes.refusals.length;
      const source = readYaml(
        session,
        paths.child(folder, PRESET_FILE),
        { ...scope, base: folder },
        notes,
        'preset',
      );
      if (source?.root?.kind === 'list') {
        const { file, root: list } = source;
        checkTags(list, source);
        return {
          id,
          folder,
          rows: readRows(list, source),
          written: { at: file.firstLine(), file, list },
        };
      }
      if (source) {
        notes.refuse(source.file.firstLine(), msg('A preset must be a list of plugin rows.'));
      } else if (notes.refusals.length === refusalsBefore) {
        notes.refuse(at, msg('The preset `{0}` has no `{1}`.', id, PRESET_FILE));
      }
      return undefined;
    },
  });
  return [
    ...shippedPresets(release).map((id) => shippedOffer(id, release)),
    ...folders.map(offerOf),
  ];
}

export function warnOfUnusedFolders(session: Session, notes: Notes): void {
  for (const { id, path, flaw } of presetFolders(session)) {
    const file = flaw && session.files.tryRead(paths.child(path, PRESET_FILE));
    if (!file) continue;
    const [reason, advice] = explain(flaw, excerpt(id));
    notes.warn(file.firstLine(), msg('never use this preset'), reason, { advice });
  }
}

function explain(flaw: NonNullable<PresetFolder['flaw']>, id: string): [Message, Message] {
  switch (flaw) {
    case 'shipped':
      return [
        msg('The shipped preset `{0}` wins over one of the same id.', id),
        msg('Rename this folder. Do not edit the shipped preset: an upgrade undoes that.'),
      ];
    case 'id':
      return [
        msg('`{0}` is not a valid preset id.', id),
        msg('Name the folder with a-z, 0-9 and hyphens only.'),
      ];
    case 'link':
      return [
        msg('Its folder is a link.'),
        msg('Make it a real folder, and link the files in it.'),
      ];
  }
}
