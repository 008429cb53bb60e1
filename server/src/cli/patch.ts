// Patches that `patch -p1` and `git apply` take.
import { isUtf8 } from 'node:buffer';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import * as paths from '../files/paths';
import { movesAmong, type Change, type Occupant } from '../model/change';
import { inertLines, paint, print } from './terminal';

/** A text is absent where the file is. */
export function textPatch(name: string, before?: string, after?: string): string {
  // `patch` ends a name at its first space, unless a tab follows it.
  const header = name.includes(' ') ? ' ' : undefined;
  const from = before === undefined ? '/dev/null' : `a/${name}`;
  const to = after === undefined ? '/dev/null' : `b/${name}`;
  return createTwoFilesPatch(from, to, before ?? '', after ?? '', header, header, {
    headerOptions: FILE_HEADERS_ONLY,
  });
}

/** In git's form, which also holds links, moves and copies. */
export function changesPatch(root: string, changes: readonly Change[]): string {
  const nameOf = (path: string): string => paths.relativePosix(root, path);
  const moves = movesAmong(changes);
  const moved = new Set(moves.values());
  const modeOf = ({ kind }: Occupant): string => (kind === 'link' ? '120000' : '100644');
  const pieces = changes.map((change) => {
    const { path, before, after } = change;
    const name = nameOf(path);
    if (before?.kind === 'folder' || moved.has(change)) return '';
    if (!before && after?.kind === 'file' && after.from) {
      const [from, verb] = [nameOf(after.from), moves.has(change) ? 'rename' : 'copy'];
      return `diff --git a/${from} b/${name}\nsimilarity index 100%\n${verb} from ${from}\n${verb} to ${name}\n`;
    }
    const mode =
      !before && after
        ? `new file mode ${modeOf(after)}\n`
        : before && !after
          ? `deleted file mode ${modeOf(before)}\n`
          : '';
    const isBinary = [before, after].some((each) => each?.kind === 'file' && !isUtf8(each.bytes));
    const [old, now] = [textOf(before), textOf(after)];
    const body = isBinary ? 'Binary files differ\n' : old || now ? textPatch(name, old, now) : '';
    return `diff --git a/${name} b/${name}\n${mode}${body}`;
  });
  return pieces.join('');
}

function textOf(occupant: Occupant | undefined): string | undefined {
  if (occupant?.kind === 'link') return occupant.target;
  return occupant?.kind === 'file' ? occupant.bytes.toString() : undefined;
}

/** A pipe gets the exact bytes. */
export function printPatch(patch: string): void {
  if (!process.stdout.isTTY) return print(patch);
  print(
    inertLines(patch).replace(/^.+/gm, (line) =>
      paint(line[0] === '+' ? 'green' : line[0] === '-' ? 'red' : 'dim', line),
    ),
  );
}
