import type { Disk, Entry, EntryKind } from './disk';
import type { Files } from './files';
import * as paths from './paths';

/** By real path: a file's new text, or `null` for a file or folder that is removed. */
export type FileEdits = ReadonlyMap<string, string | null>;

/** The files as they would be after the edits. It reads through `files`, so its reads are tracked. */
export function editedDisk(files: Files, edits: FileEdits): Disk {
  const texts = new Map([...edits].map(([path, text]) => [files.key(path), text]));
  const written = [...edits].flatMap(([path, text]) => (text === null ? [] : path));
  const isRemoved = (path: string): boolean =>
    paths.ancestors(path).some((each) => texts.get(files.key(each)) === null);
  const kindOf = (path: string): EntryKind | undefined => {
    if (typeof texts.get(files.key(path)) === 'string') return 'file';
    if (written.some((each) => paths.isWithin(path, each))) return 'folder';
    return isRemoved(path) ? undefined : files.entry(path);
  };
  return {
    caseBlind: files.disk.caseBlind,
    git: files.disk.git,
    kindOf,
    readLink: (path) => files.disk.readLink(path),
    read(path) {
      const text = texts.get(files.key(path));
      if (typeof text === 'string') return Buffer.from(text);
      const file = files.read(path);
      return file.fault ? file : file.bytes();
    },
    list(folder) {
      const saved = files.listOrFault(folder);
      if ('fault' in saved && saved.fault !== 'missing') return saved;
      const entries = new Map<string, Entry>();
      for (const entry of 'fault' in saved ? [] : saved) {
        if (!isRemoved(paths.child(folder, entry.name))) entries.set(files.key(entry.name), entry);
      }
      for (const path of written) {
        const [, next] = paths.descent(folder, path);
        const name = next && paths.basename(next);
        if (name) entries.set(files.key(name), { name, kind: next === path ? 'file' : 'folder' });
      }
      return [...entries.values()];
    },
  };
}
