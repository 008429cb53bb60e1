// Finds what the user's files hold that only some releases read.
import * as paths from '../../files/paths';
import type { Location, Range, SourceFile } from '../../files/source-file';
import type { Session } from '../../model/session';
import { fieldOf, fieldsOf, stringOf, valueAt, type DataNode, type Field } from '../../syntax/data';
import { listedIn, ownBundles, patchPathsOf } from './bundles';
import { entriesIn, presetsAmong, type Entry } from './entries';
import { homeOf, profileFolder } from './home';
import { PATCH_FILE } from './patches';
import { PRESET_FILE, presetFolders } from './preset-folders';
import { PREFIX, SUFFIX, WHOLE, type Change } from './releases';
import { PROFILES } from './shipped';
import { treeOf } from './yaml-file';

const CHANGES = {
  text: 'prefix',
  persona: 'prefix',
  prefix: 'prefix',
  personaPrefix: 'prefix',
  code: 'ptc',
  ptc: 'ptc',
  folder: 'presetRows',
  roster: 'presetRows',
  section: 'presetRows',
  model: 'presetRows',
  row: 'presetRows',
  cwd: 'sharedHome',
  dshHome: 'sharedHome',
} as const satisfies Record<string, Change>;

const NEW: readonly string[] = ['prefix', 'personaPrefix', 'ptc', 'row'];

export interface Usage {
  readonly form: keyof typeof CHANGES;
  readonly change: Change;
  /** Whether it came with the change. If not, it went with it. */
  readonly isNew: boolean;
  readonly file: SourceFile;
  readonly at: Location;
  /** The field that it is or stands in. */
  readonly field?: Field;
}

/** What is there in both forms is left out, as in files that are kept for several releases. */
export function usagesIn(session: Session): readonly Usage[] {
  const home = homeOf(session);
  return session.files.memo(usagesIn, keyOf(session), () => {
    const read = (folder: string, name: string): SourceFile[] =>
      [session.files.tryRead(paths.child(folder, name)) ?? []].flat();
    const patches = patchEntriesOf(session);
    const declared = declaredPresetsOf(session);
    const folders = presetFolders(session);
    const presets = folders
      // Beside a declared preset, a published folder is kept for older releases.
      .filter(({ id, isPublished }) =>
        isPublished ? !declaresOwn(session) : !declared.includes(id),
      )
      .flatMap(({ path }) => read(path, PRESET_FILE));
    const ownIds = [...declared, ...folders.map(({ id }) => id)];
    const hasRegistry = patches.some(({ plugin }) => plugin === 'agent-preset-registry');
    return [
      ...[...patches, ...presets.flatMap((file) => entriesIn(file))].flatMap(inEntry),
      ...presets.map((file) => usage('folder', file, file.firstLine())),
      ...read(home, 'settings.yaml').flatMap(inSettings),
    ].filter(({ form }) => {
      if (form === 'code' || form === 'ptc') return !ownIds.includes(form);
      return !hasRegistry || (form !== 'roster' && form !== 'section');
    });
  });
}

function keyOf(session: Session): string {
  return JSON.stringify([
    homeOf(session),
    session.root,
    ownBundles(session).map(({ folder }) => folder),
  ]);
}

/** In the patches of every profile, of their bundles and of the home. */
function patchEntriesOf(session: Session): readonly Entry[] {
  const { files } = session;
  const home = homeOf(session);
  return files.memo(patchEntriesOf, keyOf(session), () => {
    const inBundles = [
      ...PROFILES.flatMap((profile) => listedIn(session, profile)),
      ...ownBundles(session),
    ].flatMap(patchPathsOf);
    const folders = [...PROFILES.map((profile) => profileFolder(home, profile)), home];
    return [...new Set([...inBundles, ...folders.map((folder) => paths.child(folder, PATCH_FILE))])]
      .flatMap((path) => files.tryRead(path) ?? [])
      .flatMap((file) => entriesIn(file));
  });
}

export function declaredPresetsOf(session: Session): string[] {
  return presetsAmong(patchEntriesOf(session));
}

function declaresOwn(session: Session): boolean {
  const entries = patchEntriesOf(session);
  return (
    presetsAmong(entries.filter(({ file }) => paths.isWithin(session.root, file.path))).length > 0
  );
}

function usage(form: Usage['form'], file: SourceFile, range: Range, field?: Field): Usage {
  return {
    form,
    change: CHANGES[form],
    isNew: NEW.includes(form),
    file,
    at: file.at(range),
    field,
  };
}

function inEntry({ file, node, plugin }: Entry): Usage[] {
  const config = valueAt(node, 'config');
  const id = fieldOf(node, 'id') ?? fieldOf(node, 'name');
  switch (plugin) {
    case 'persona':
    case 'system-prompt':
      return inPersona(file, config, plugin);
    case 'agent-instructions': {
      const field = fieldOf(config, 'dshHome');
      return field ? [usage('dshHome', file, field.key, field)] : [];
    }
    case 'agent-presets':
      return [...(id ? [usage('roster', file, id.value, id)] : []), ...inDefaults(file, config)];
    case 'agent-preset':
    case 'agent-preset-registry':
      return [...(id ? [usage('row', file, id.value)] : []), ...inDefaults(file, config)];
    default:
      return [];
  }
}

function inPersona(
  file: SourceFile,
  config: DataNode | undefined,
  plugin: 'persona' | 'system-prompt',
): Usage[] {
  const [whole, prefix, suffix] = [WHOLE, PREFIX, SUFFIX].map(({ keys }) =>
    fieldOf(config, keys[plugin]),
  );
  const split = prefix ?? suffix;
  const [old, current] =
    plugin === 'persona' ? (['text', 'prefix'] as const) : (['persona', 'personaPrefix'] as const);
  const folders = [whole, prefix, suffix].flatMap((field) => {
    const index = field
      ? file.text.slice(field.value.start, field.value.end).indexOf('{{cwd}}')
      : -1;
    const start = (field?.value.start ?? 0) + index;
    return index < 0 ? [] : usage('cwd', file, { start, end: start + '{{cwd}}'.length });
  });
  return [
    ...(whole && !prefix ? [usage(old, file, whole.key, whole)] : []),
    ...(split && !whole ? [usage(current, file, split.key, split)] : []),
    ...folders,
  ];
}

function inDefaults(file: SourceFile, config: DataNode | undefined): Usage[] {
  return fieldsOf(config).flatMap((field) => {
    const id = /^(?:default|selectedDefault)$/.test(field.name) && stringOf(field.value);
    return id === 'code' || id === 'ptc' ? usage(id, file, field.value) : [];
  });
}

function inSettings(file: SourceFile): Usage[] {
  const [section, model] = ['agent-presets', 'agent-default-model'].map((name) =>
    fieldOf(treeOf(file).root, name),
  );
  return [
    ...(section && stringOf(valueAt(section.value, 'default'))
      ? [usage('section', file, section.key, section), ...inDefaults(file, section.value)]
      : []),
    ...(model ? [usage('model', file, model.key)] : []),
  ];
}
