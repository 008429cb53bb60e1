// Keeps links and imports working: those in text that moves, and those that lead to it.
import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { walk } from '../../files/search';
import type { Range, SourceFile } from '../../files/source-file';
import { distinctBy, groupBy } from '../../lists';
import { markdownOf } from '../../syntax/markdown';
import { Certainty, mentionsOf } from '../../syntax/mentions';
import { applyEdits } from '../../model/edits';
import { planMove } from '../editing/move';
import type { Draft } from './draft';
import type { Departure } from './group';
import { rewriting } from './members';

export interface Reference extends Range {
  /** As it is written. */
  readonly target: string;
  readonly path: string;
}

/** Each `@path` that some harness could take for an import. */
export function importsIn(file: SourceFile): Reference[] {
  return [...file.text.matchAll(/(?<!\S)@([^\s`]{0,400}[^\s`.,;:!?)\]])/g)]
    .filter(({ index }) => !markdownOf(file).codeAt(index))
    .map(({ 1: target = '', index }) => ({
      target,
      path: paths.resolve(paths.dirname(file.path), target),
      start: index + 1,
      end: index + 1 + target.length,
    }));
}

/** The file's text as it must read in another folder. What lies in `alongside` goes with it. */
export function rebased(
  files: Files,
  file: SourceFile,
  folder: string,
  alongside?: string,
): string {
  const from = paths.dirname(file.path);
  const links = mentionsOf(file, 'link')
    .filter(({ certainty }) => certainty > Certainty.none)
    .map(({ target, start, end }) => ({ target, start, end, path: paths.resolve(from, target) }));
  const edits = [...links, ...importsIn(file)]
    .filter(({ path, target }) => files.exists(path) && paths.resolve(folder, target) !== path)
    .filter(({ path }) => !alongside || !paths.isWithin(alongside, path))
    .map(({ path, target, start, end }) => {
      const relative = paths.relativePosix(folder, path).replaceAll(' ', '%20') || '.';
      return { path: file.path, start, end, text: relative + (target.endsWith('/') ? '/' : '') };
    });
  return applyEdits(file.text, edits);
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
  const edits = gone.flatMap(({ from, to, keepsQuotes }) =>
    planMove(project, { from, to }).edits.filter(
      ({ path, start }) => !keepsQuotes || files.tryRead(path)?.text[start - 1] !== '`',
    ),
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
