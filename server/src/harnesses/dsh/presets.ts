// A preset is a list of rows: shipped, in a folder of the home, or in later releases in a patch.
import type { Location, SourceFile } from '../../files/source-file';
import { excerpt, listOf, msg } from '../../i18n';
import { changeTo } from '../../model/cause';
import type { Release } from '../../model/release';
import type { DataNode } from '../../syntax/data';
import { nearest } from '../../syntax/nearest';
import type { Notes } from '../kit/notes';
import { configOf, pluginOf, type Row } from './row';
import { readRows } from './rows';
import { AUTHORING_PRESET, DEFAULT_PRESET, presetRows } from './shipped';

export interface Preset {
  readonly id: string;
  readonly rows: readonly Row[];
  /** Where the user wrote it, and its list of rows. A shipped preset has none. */
  readonly written?: { readonly at: Location; readonly file: SourceFile; readonly list: DataNode };
  /** Set for one that has a folder of its own. */
  readonly folder?: string;
  /** Set where dsh refuses the preset. The default's rows may stand in, so other files are still judged. */
  readonly isBroken?: boolean;
}

/** A preset that can be chosen. */
export interface Offer {
  readonly id: string;
  /** The folder or patch file that holds it, unless it is shipped. */
  readonly place?: string;
  /** Nothing if it cannot be read. `at` is the setting that names it, unless the caller did. */
  load(notes: Notes, at?: Location): Preset | undefined;
}

export function shippedOffer(id: string, release: Release): Offer {
  return { id, load: () => ({ id, rows: presetRows(id, release) }) };
}

/** The presets that rows of the profile declare. */
export function declaredOffers(hostRows: readonly Row[], release: Release): Offer[] {
  return hostRows.flatMap((row): Offer[] => {
    const config = configOf(row);
    const id = pluginOf(row) === 'agent-preset' && !row.disabled && config.string('id');
    if (!id) return [];
    if (!config.written) return [shippedOffer(id, release)];
    const plugins = config.field('plugins');
    const load = (notes: Notes): Preset | undefined => {
      if (plugins?.value.kind !== 'list') return undefined;
      const { file, key, value: list } = plugins;
      const rows = readRows(list, { file, notes, release, kind: 'preset' });
      return { id, rows, written: { at: file.at(key), file, list } };
    };
    return [{ id, place: config.written.file.path, load }];
  });
}

export function loadPreset(
  { id, at }: { id: string; at?: Location },
  offers: readonly Offer[],
  release: Release,
  notes: Notes,
): Preset {
  const offer = offers.find((each) => each.id === id);
  if (!offer) {
    const known = offers.map((each) => each.id);
    const meant = nearest(id, known);
    const reason = msg(
      'There is no preset `{0}`. The presets are {1}.',
      excerpt(id),
      listOf(known),
    );
    notes.refuse(at, reason, { fixes: at && meant ? [changeTo(at, meant)] : [] });
  }
  const refusalsBefore = notes.refusals.length;
  const preset = offer?.load(notes, at);
  return preset
    ? { ...preset, isBroken: notes.refusals.length > refusalsBefore }
    : { id, rows: presetRows(DEFAULT_PRESET, release), isBroken: true };
}

export function isAuthoring(preset: Preset | undefined): boolean {
  return preset?.id === AUTHORING_PRESET && !preset.written;
}
