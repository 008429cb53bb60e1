// Which passages of an instruction file are for every harness, and which are meant for its own.
import * as paths from '../../files/paths';
import { sum } from '../../lists';
import type { Draft } from './draft';
import type { Holder, Member } from './members';
import { keysOf, passagesOf, reachOf, type Passage } from './passages';
import { CODING_HARNESSES } from './places';
import { importsIn } from './references';

export interface SortedText {
  readonly holder: Holder;
  readonly shared: Passage[];
  /** Of the shared ones, in characters. */
  readonly size: number;
  readonly own: Passage[];
  /** Those of its own that import a file which a clone does not have. They never move. */
  readonly pinned: Passage[];
  /** The lines that only import another file of the group, with that file. */
  readonly routes: ReadonlyMap<Passage, string>;
}

/**
 * A section is a harness's own where its heading and the file both name that harness. So is all that
 * a file adds to another which it imports, or to a longer one to which it sends the reader.
 */
export function sortedText(draft: Draft, holder: Holder, members: readonly Member[]): SortedText {
  const { files } = draft;
  const { file, path } = holder;
  const passages = passagesOf(file);
  const imports = importsIn(file);
  const importsOf = ({ start, end }: Passage): typeof imports =>
    imports.filter((each) => start <= each.start && each.end <= end);
  const isSibling = (other: string): boolean =>
    other !== path && members.some((member) => member.path === other);
  const routes = new Map(
    passages.flatMap((passage) => {
      const [only] = importsOf(passage);
      const real = only && passage.key === `@${only.target}` && files.realPath(only.path);
      return real && isSibling(real) ? [[passage, real] as const] : [];
    }),
  );
  const rest = passages.filter((passage) => !routes.has(passage));
  const pinned = rest.filter((passage) =>
    importsOf(passage).some(({ target, path: imported }) =>
      files.exists(imported) ? !draft.isShared(imported) : /^~\/|\.local\.\w+$/.test(target),
    ),
  );
  const isAddition =
    imports.some((each) => isSibling(files.realPath(each.path))) ||
    members.some((other) => {
      if (!other.file || other.file.text.length <= 2 * file.text.length) return false;
      const [name, theirs] = [paths.basename(other.path), keysOf(passagesOf(other.file))];
      return rest.some(({ key }) => key.includes(name) && !theirs.has(key));
    });
  const names = CODING_HARNESSES.map(
    ({ title }) => title.split(' ')[0]?.toLowerCase() ?? '',
  ).filter((name) => paths.basename(path).toLowerCase().includes(name));
  const sections = rest.flatMap(({ level, key }, index) => {
    const words = key.toLowerCase().split(/[^a-z.]+/);
    const isTitle = index === 0 && reachOf(rest, 0) === rest.length;
    return level && !isTitle && names.some((name) => words.includes(name))
      ? rest.slice(index, reachOf(rest, index))
      : [];
  });
  const isOwn = (each: Passage): boolean =>
    isAddition || pinned.includes(each) || sections.includes(each);
  const shared = rest.filter((each) => !isOwn(each));
  const size = sum(shared.map(({ text }) => text.length));
  return { holder, shared, size, own: rest.filter(isOwn), pinned, routes };
}
