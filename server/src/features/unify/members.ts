// The files of a group of instructions or rules, and what may be done with each.
import { cached } from '../../cached';
import type { FileEdit } from '../../files/edited-disk';
import { isLinkInGit } from '../../files/git';
import * as paths from '../../files/paths';
import { isPresent } from '../../files/search';
import { BOM, fileOf, type SourceFile } from '../../files/source-file';
import { textLinkTarget } from '../../files/text-link';
import { excerpt, msg } from '../../i18n';
import { distinctBy } from '../../lists';
import { generatedCopyIn, markerFor, type GeneratedCopy } from '../../model/generated-copy';
import { describeFault } from '../../model/unreadable';
import { bodyStartOf } from '../../syntax/markdown';
import { saysItIsGenerated } from '../check/notes';
import type { Draft } from './draft';
import type { Remark } from './group';
import type { Merged } from './merge';

const VARIANT_LENGTH = 160;

export interface Member {
  readonly path: string;
  /** Absent for a link, and for a copy that nobody has edited. A copy's is without its marker. */
  readonly file?: SourceFile;
  readonly copy?: GeneratedCopy;
  readonly mayEdit: boolean;
  /** Not where another program needs it: one that is none of the project's harnesses, or that has a link to it. */
  readonly mayRemove: boolean;
  /** Whether its text may go into another file. */
  readonly mayMerge: boolean;
}

export type Holder = Member & { readonly file: SourceFile };

export function isHolder(member: Member): member is Holder {
  return !!member.file;
}

/** Every link of the project, and the entry that it leads to. */
const linksIn = cached((draft: Draft): [link: string, target: string][] =>
  draft.project.inventory.folders.flatMap((folder) =>
    draft.files
      .list(folder)
      .filter(({ kind }) => kind === 'link')
      .map(({ name }): [string, string] => {
        const link = paths.child(folder, name);
        return [link, draft.entryOf(paths.resolve(folder, draft.files.disk.readLink(link)))];
      }),
  ),
);

/** Whether a link would be left dangling, other than those that go with it. */
export function isLinkedTo(draft: Draft, path: string, going: readonly string[]): boolean {
  return linksIn(draft).some(
    ([link, target]) => paths.isWithin(path, target) && !going.includes(link),
  );
}

/** Those of the paths that are there and shared, and what their links lead to. `ours` are read by the project's harnesses. */
export function membersAt(
  draft: Draft,
  found: readonly string[],
  ours: readonly string[],
): { members: Member[]; unsolved: Remark[] } {
  const { files, root } = draft;
  const shared = [...new Set(found)].filter(
    (path) => isPresent(files, path) && draft.isShared(path),
  );
  const unsolved = shared.flatMap((path): Remark[] => {
    const file = files.read(path);
    if (file.fault) return [{ path, message: describeFault(file) }];
    if (!file.isUtf8) return [{ path, message: msg('It is not UTF-8, so it is left as it is.') }];
    if (!generatedCopyIn(files, root, file)?.isOrphan) return [];
    return [{ path, message: msg('It is a generated copy, and its source is gone.') }];
  });
  const sound = shared.filter((path) => !unsolved.some((each) => each.path === path));
  const entries = sound.flatMap((path) => [draft.entryOf(path), files.realPath(path)]);
  // A folder that is a link holds the files of whoever owns the folder behind it.
  const own = ours.filter((path) => draft.entryOf(path) === path);
  const members = distinctBy(entries, (path) => files.key(path)).flatMap((path): Member[] => {
    const file = files.tryRead(path);
    if (!file) return [];
    const isForeign = !own.includes(path);
    const mayRemove = !isForeign && !isLinkedTo(draft, path, own);
    if (files.isLink(path)) return [{ path, mayEdit: false, mayRemove, mayMerge: false }];
    const typed = textLinkTarget(files, path);
    if (typed && entries.includes(files.realPath(paths.resolve(paths.dirname(path), typed)))) {
      const isMine = mayRemove && !isLinkInGit(draft.origin.files, path);
      return [{ path, mayEdit: false, mayRemove: isMine, mayMerge: false }];
    }
    const copy = generatedCopyIn(files, root, file);
    const mayEdit = !!copy || !saysItIsGenerated(file.text.slice(bodyStartOf(file)).slice(0, 300));
    const mayMerge = mayEdit && (mayRemove || (isForeign && found.includes(path)));
    const text = copy ? copy.isEdited && fileOf(path, copy.text) : file;
    return [
      { path, file: text || undefined, copy, mayEdit, mayRemove: mayRemove && mayEdit, mayMerge },
    ];
  });
  return { members, unsolved };
}

/** A new text for a file, with the BOM that it had. */
export function rewriting(file: SourceFile, text: string): [string, FileEdit] {
  return [file.path, (file.hasBom ? BOM : '') + text];
}

/** `text` as a generated copy of `source`. */
export function copyText(draft: Draft, source: SourceFile, path: string, text: string): string {
  const start = bodyStartOf(fileOf(path, text));
  const head = text.slice(0, start).replace(/[^\n]$/, `$&${source.eol}`);
  const body = text.slice(start);
  return head + markerFor(draft.files, draft.root, source, path, head + body) + source.eol + body;
}

export function variantNotes(draft: Draft, path: string, from: string, merged: Merged): Remark[] {
  return merged.variants.map(([ours, theirs]) => ({
    path,
    message: msg(
      'Two passages differ, and both stay: “{0}” and, from {1}, “{2}”.',
      excerpt(ours.key, VARIANT_LENGTH),
      draft.project.display(from),
      excerpt(theirs.key, VARIANT_LENGTH),
    ),
  }));
}
