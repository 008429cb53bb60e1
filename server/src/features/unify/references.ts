// Keeps links and imports working: those in text that moves, and those that lead to it.
import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { walk } from '../../files/search';
import type { SourceFile } from '../../files/source-file';
import { distinctBy, groupBy } from '../../lists';
import type { TextEdit } from '../../model/cause';
import { mentionsOf, type Mention } from '../../syntax/mentions';
import { applyEdits } from '../../model/edits';
import { planMove } from '../editing/move';
import { asImport, asLink, shapedLike, type Spelling } from '../editing/spelling';
import type { Draft } from './draft';
import type { Departure } from './group';
import { rewriting } from './members';

/** A link or an import, with the path that it leads to. */
export interface Reference {
  readonly mention: Mention;
  readonly target: string;
  readonly start: number;
  readonly end: number;
  readonly path: string;
}

function referencesIn(file: SourceFile, kind: 'link' | 'import'): Reference[] {
  return mentionsOf(file, kind)
    .filter(({ place }) => place !== 'span' && place !== 'fence')
    .map((mention) => {
      const { target, start, end } = mention;
      return { mention, target, start, end, path: paths.resolve(paths.dirname(file.path), target) };
    });
}

export function importsIn(file: SourceFile): Reference[] {
  return referencesIn(file, 'import');
}

/** The file's text as it must read in another folder. What lies in `alongside` goes with it. */
export function rebased(
  files: Files,
  file: SourceFile,
  folder: string,
  alongside?: string,
): string {
  const editsOf = (kind: 'link' | 'import', spelled: Spelling): TextEdit[] =>
    referencesIn(file, kind)
      .filter(({ path, target }) => files.exists(path) && paths.resolve(folder, target) !== path)
      .filter(({ path }) => !alongside || !paths.isWithin(alongside, path))
      .map(({ mention, path, target }) => {
        const next = shapedLike(target, paths.relativePosix(folder, path) || '.');
        return { ...file.at(mention), text: spelled(file, mention, next) };
      });
  return applyEdits(file.text, [...editsOf('link', asLink), ...editsOf('import', asImport)]);
}

/** Whether the edit is to a path in a sentence, and not to a link, an import or a setting. */
function isInProse(files: Files, { path, start }: TextEdit): boolean {
  const file = files.tryRead(path);
  if (!file || /\.(?:jsonc?|ya?ml|toml)$/.test(path)) return false;
  return ![...referencesIn(file, 'link'), ...importsIn(file)].some((each) => each.start === start);
}

/** `after`, in which what led to a file that is gone since `before` leads to its text. */
export function withReferences(
  before: Draft,
  after: Draft,
  departures: readonly Departure[],
): Draft {
  const gone = departures.filter(({ from }) => !after.files.exists(from));
  // A link is followed only if it leads somewhere, so the files are put back for the search.
  const { project, files } = after.with(
    gone
      .flatMap(({ from }) =>
        before.files.isFolder(from) ? walk(before.files, from, { takes: () => true }) : from,
      )
      .map((path) => before.copying(path, path)),
  );
  const edits = gone.flatMap(({ from, to, keepsProse }) =>
    planMove(project, { from, to }).edits.filter((edit) => !keepsProse || !isInProse(files, edit)),
  );
  return after.with(
    groupBy(edits, ({ path }) => files.realPath(path)).flatMap((same) => {
      const file = after.files.tryRead(files.realPath(same[0].path));
      if (!file || !after.isShared(file.path)) return [];
      const once = distinctBy(same, ({ start }) => start);
      return [rewriting(file, applyEdits(file.text, once))];
    }),
  );
}
