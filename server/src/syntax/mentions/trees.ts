// Drawings of folders, in which a name's path follows from the lines above it.
import type { SourceFile } from '../../files/source-file';
import { Mention } from './mention';
import { hasFileExtension } from './paths';

const BRANCH = /^([ \t│|]*)(?:[├└]─+|[|`+]--) ?([\p{L}\p{N}_.@/-]*)(\S?)/u;
const TOP = /^[ \t]*([\w.@/-]+\/)(?:\s|$)/;

/** The range is the name on the line, and the target its whole path. `below` leaves out the drawing's `top`. */
type TreePath = Mention & { readonly top: string; readonly below: Mention };

export function treePathsIn(file: SourceFile): TreePath[] {
  if (!/[├└]─|[|`+]-- /.test(file.text)) return [];
  const found: TreePath[] = [];
  let top = '';
  // A folder with a placeholder in its name has no path, and nor has anything in it.
  let above: { depth: number; path?: string }[] = [];
  for (const start of file.lineStarts) {
    const line = file.text.slice(start, file.lineAt(start).end);
    const branch = BRANCH.exec(line);
    if (!branch) {
      if (!/^[ \t]*[│|]/.test(line)) [top, above] = [TOP.exec(line)?.[1] ?? '', []];
      continue;
    }
    const [whole, indent = '', name = '', next] = branch;
    above = above.filter(({ depth }) => depth < indent.length);
    const folder = above.length > 0 ? above.at(-1)?.path : top;
    const isName = folder !== undefined && !next && /[^./]/.test(name);
    above.push({
      depth: indent.length,
      path: isName && !hasFileExtension(name) ? folder + name.replace(/\/?$/, '/') : undefined,
    });
    if (!isName) continue;
    const from = start + whole.length - name.length;
    const named = (path: string): Mention => new Mention(file, path, from, from + name.length);
    const below = named(folder.slice(top.length) + name);
    found.push(Object.assign(named(folder + name), { top, below }));
  }
  return found;
}
