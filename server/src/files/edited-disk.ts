import type { Disk, Entry, EntryKind } from './disk';
import type { Files } from './files';
import * as paths from './paths';

/** A new text, the bytes of the file at `from`, a link's target, or `null` for a file or folder that is removed. */
export type FileEdit =
  string | { readonly bytes: Buffer; readonly from: string } | { readonly link: string } | null;

/** By real path. */
export type FileEdits = ReadonlyMap<string, FileEdit>;

/** The files as they would be after the edits. It reads through `files`, so its reads are tracked. */
export function editedDisk(files: Files, edits: FileEdits): Disk {
  const byKey = new Map([...edits].map(([path, edit]) => [files.key(path), edit]));
  const editAt = (path: string): FileEdit | undefined => byKey.get(files.key(path));
  /** The entries that the edits make, by folder. */
  const made = new Map<string, Map<string, Entry>>();
  for (const [path, edit] of edits) {
    if (edit === null) continue;
    const own = typeof edit === 'object' && 'link' in edit ? 'link' : 'file';
    for (const each of paths.ancestors(path).slice(0, -1)) {
      const [folder, name] = [files.key(paths.dirname(each)), paths.basename(each)];
      const entries = made.get(folder) ?? new Map<string, Entry>();
      made.set(
        folder,
        entries.set(files.key(name), { name, kind: each === path ? own : 'folder' }),
      );
    }
  }
  const isRemoved = (path: string): boolean =>
    paths.ancestors(path).some((each) => editAt(each) === null);
  const kindOf = (path: string): EntryKind | undefined =>
    made.get(files.key(paths.dirname(path)))?.get(files.key(paths.basename(path)))?.kind ??
    (isRemoved(path) ? undefined : files.entry(path));
  return {
    caseBlind: files.disk.caseBlind,
    git: files.disk.git,
    kindOf,
    readLink(path) {
      const edit = editAt(path);
      return edit && typeof edit === 'object' && 'link' in edit
        ? edit.link
        : files.disk.readLink(path);
    },
    read(path) {
      const edit = editAt(path);
      if (typeof edit === 'string') return Buffer.from(edit);
      if (edit && 'bytes' in edit) return edit.bytes;
      const file = files.read(path);
      return file.fault ? file : file.bytes();
    },
    list(folder) {
      const saved = isRemoved(folder) ? [] : files.listOrFault(folder);
      if ('fault' in saved && saved.fault !== 'missing') return saved;
      const kept = ('fault' in saved ? [] : saved)
        .filter(({ name }) => editAt(paths.child(folder, name)) !== null)
        .map((entry): [string, Entry] => [files.key(entry.name), entry]);
      return [...new Map([...kept, ...(made.get(files.key(folder)) ?? [])]).values()];
    },
  };
}
