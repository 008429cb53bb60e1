// Tries a fix on the assemblies of the project's harnesses, and says whom it would harm.
import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import { walk } from '../../files/search';
import { groupBy, sum } from '../../lists';
import { isSent, partsOf, type Part } from '../../model/assembly';
import type { Fix, TextEdit } from '../../model/cause';
import { applyEdits } from '../../model/edits';
import type { Harness } from '../../model/harness';
import type { Harm } from '../../model/lookups';
import type { Session } from '../../model/session';
import { ownerOf } from '../project/inventory';
import type { Project } from '../project/project';
import { baseAssemblyOf, catalogsOf, sourcesOf } from '../runs/assemble';
import { isCallable } from '../runs/conversation';
import { readFrom } from '../runs/read-source';

/** Less than this, two files may well share by chance. */
const LONG_PASSAGE = 300;

type Change = Pick<Fix, 'edits' | 'move'>;

/** One harness from one folder, without the fix and with it. */
interface Trial {
  readonly harness: Harness;
  readonly before: Session;
  readonly after: Session;
  /** Where each file that the fix touches ends up. */
  readonly touched: ReadonlyMap<string, string>;
}

export function harmsOf(project: Project, { edits, move }: Change): readonly Harm[] {
  return project.ownHarnesses.length === 0 ? [] : tried(project, [...edits], move ? [move] : []);
}

/** The arguments are lists, so that an equal fix finds the same result. */
const tried = query((project: Project, edits: TextEdit[], moves: Change['move'][]): Harm[] => {
  const { files, root } = project;
  const [move] = moves;
  const movedTo = (path: string): string =>
    move && paths.isWithin(move.from, path) ? move.to + path.slice(move.from.length) : path;
  const moved = !move ? [] : files.isFolder(move.from) ? markdownIn(files, move.from) : [move.from];
  const touched = new Map(
    [...edits.map(({ path }) => path), ...moved].map((path) => [path, movedTo(path)]),
  );
  const texts = [...touched].map(([from, to]): [string, string] => {
    const own = edits.filter(({ path }) => path === from);
    return [files.realPath(to), applyEdits(files.tryRead(from)?.text ?? '', own)];
  });
  // A link is moved itself, and its target stays.
  const removed = (move ? [move.from] : []).map(
    (path) =>
      [paths.child(files.realPath(paths.dirname(path)), paths.basename(path)), null] as const,
  );
  const after = project.workspace.after(new Map([...removed, ...texts])).files;
  const folders = [...touched]
    .flat()
    .map((path) => ownerOf(root, paths.dirname(path)))
    .filter((folder) => project.inventory.workingFolders.includes(folder));

  return project.ownHarnesses.flatMap((harness) => {
    const trials = [...new Set([root, ...folders])].map((cwd): Trial => {
      const before = project.session(harness, { cwd });
      // Asking the new workspace for its project would walk all of it for each fix.
      const installs: Session['installs'] = () =>
        before.installs().map((each) => ({ ...each, skills: each.skills?.map(movedTo) }));
      return { harness, before, after: { ...before, files: after, installs }, touched };
    });
    if (trials.some((trial) => losesText(trial) || losesEntry(trial)))
      return { harness, kind: 'loss' };
    return trials.some(repeatsText) ? { harness, kind: 'repeat' } : [];
  });
});

function markdownIn(files: Files, folder: string): string[] {
  return walk(files, folder, { takes: (name) => /\.md$/i.test(name) });
}

function instructionsOf(harness: Harness, session: Session): Part[] {
  const assembly = baseAssemblyOf(harness, session);
  return (assembly.refusals?.length ? [] : partsOf(assembly)).filter(
    (part) => part.kind === 'file' && (isSent(part) || part.status === 'on-demand'),
  );
}

/** The lines of text that come from files: not the harness's framing, nor a line that only imports. */
function linesIn({ text }: Part): string[] {
  return text.spans
    .flatMap(({ start, end }) => linesOf(text.text.slice(start, end)))
    .filter((line) => !/^@\S+$/.test(line));
}

function linesOf(text: string): string[] {
  return text.split('\n').flatMap((line) => line.trim() || []);
}

/** A line that the fix itself rewrites is no loss, nor is a cut one that now arrives whole. */
function losesText({ harness, before, after, touched }: Trial): boolean {
  const textOf = ({ files }: Session, path: string): string => files.tryRead(path)?.text ?? '';
  const rewritten = [...touched].flatMap(([from, to]) => {
    const kept = new Set(linesOf(textOf(after, to)));
    return linesOf(textOf(before, from)).filter((line) => !kept.has(line));
  });
  const sent = new Set(instructionsOf(harness, after).flatMap(linesIn));
  return instructionsOf(harness, before)
    .flatMap(linesIn)
    .some(
      (line) => !sent.has(line) && ![...rewritten, ...sent].some((each) => each.includes(line)),
    );
}

function repeatsText({ harness, before, after }: Trial): boolean {
  const [was = 0, is = 0] = [before, after].map((session) => {
    const parts = instructionsOf(harness, session).filter(isSent);
    const lines = parts.flatMap((part) => [...new Set(linesIn(part))]);
    const copies = groupBy(lines, (line) => line).filter((same) => same.length > 1);
    const repeated = new Set(copies.map(([line]) => line));
    const hasWholeCopy = parts
      .map(linesIn)
      .some((own) => own.length > 0 && own.every((line) => repeated.has(line)));
    const length = sum(copies.map((same) => same[0].length * (same.length - 1)));
    return hasWholeCopy || length >= LONG_PASSAGE ? length : 0;
  });
  return is > was;
}

/** Only the touched files are read, as a catalog may hold thousands. */
function losesEntry({ harness, before, after, touched }: Trial): boolean {
  const { files } = after;
  return catalogsOf(harness, before).some((catalog) =>
    [...touched].some(([from, to]) => {
      const entries = catalog.entriesOf(from);
      const roots = new Set(entries.map(({ source }) => source.root));
      const found = sourcesOf(harness, after)
        .filter(({ kind, off }) => catalog.form.kinds.includes(kind) && !off)
        .filter(({ root }) => roots.has(root) || paths.isWithin(root, to))
        .flatMap((source) =>
          source.finder
            .find(files, source.root)
            .filter((path) => files.identity(path) === files.identity(to))
            .map((path) => readFrom(after, source, path)),
        )
        .filter(({ part }) => isCallable(part));
      const names = entries.map((entry) => catalog.nameOf(entry));
      const takesName = found.some(({ source, file }) => {
        const name = file && source.finder.listedName?.(file, source.root);
        return name !== undefined && !names.includes(name) && catalog.hasOther(name, from);
      });
      return takesName || (found.length === 0 && entries.some(({ part }) => isCallable(part)));
    }),
  );
}
