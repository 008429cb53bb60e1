// Which agent files of the revision now lie at another path.
import { ownFilesOf, usualNameFor, type Project } from '../../engine';
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { indexBy } from '../../lists';
import { isSkillFileName, skillDocument } from '../../syntax/skill';
import type { Sides } from './report';

const textOf = ({ text }: SourceFile): string => text.replaceAll('\r\n', '\n').trim();
const folderNameOf = ({ path }: SourceFile): string => paths.basename(paths.dirname(path));

function skillNameOf(file: SourceFile): string | undefined {
  const name = skillDocument(file).field('name')?.value;
  return name?.kind === 'scalar' ? name.typed : undefined;
}

/** Two files are one if any of these gives both the same text, other than none. The surest is first. */
const MARKS: readonly ((file: SourceFile) => string | false | undefined)[] = [
  ({ path }) =>
    paths
      .child(paths.dirname(path), usualNameFor(paths.basename(path)) ?? paths.basename(path))
      .toLowerCase(),
  (file) => textOf(file) && `${folderNameOf(file)}\n${textOf(file)}`,
  textOf,
  (file) => isSkillFileName(file.path) && skillNameOf(file),
  (file) => isSkillFileName(file.path) && folderNameOf(file),
];

/** Files, and the folders that were renamed around them. */
export class Renames {
  /** By the identity of the old path, and of the new. */
  private readonly forward = new Map<string, string>();
  private readonly backward = new Map<string, string>();

  constructor(private readonly projects: Sides<Project>) {
    const [before, after] = [projects.before.files, projects.after.files];
    for (let [old, now] of renamedFiles(projects)) {
      while (
        !after.exists(old) &&
        !before.exists(now) &&
        !this.newPathOf(old) &&
        !this.oldPathOf(now)
      ) {
        this.forward.set(before.identity(old), now);
        this.backward.set(after.identity(now), old);
        [old, now] = [paths.dirname(old), paths.dirname(now)];
      }
    }
  }

  newPathOf(old: string): string | undefined {
    return this.forward.get(this.projects.before.files.identity(old));
  }

  oldPathOf(now: string): string | undefined {
    return this.backward.get(this.projects.after.files.identity(now));
  }
}

function renamedFiles({ before, after }: Sides<Project>): [old: string, now: string][] {
  const gone = new Set(
    ownFilesOf(before)
      .filter((path) => !after.files.exists(path))
      .map((path) => inProject(before, path))
      .flatMap((path) => (after.files.exists(path) ? [] : (before.files.tryRead(path) ?? []))),
  );
  if (gone.size === 0) return [];
  const extensions = [...new Set([...gone].map(({ path }) => paths.extname(path).toLowerCase()))];
  const mayBeKin = (name: string): boolean =>
    [...extensions, '.markdown', '.txt'].some((each) => name.toLowerCase().includes(each));
  const fresh = new Set(
    after.inventory.folders.flatMap((folder) =>
      after.files
        .list(folder)
        .filter(({ name, kind }) => kind === 'file' && mayBeKin(name))
        .map(({ name }) => paths.child(folder, name))
        .flatMap((path) => (before.files.exists(path) ? [] : (after.files.tryRead(path) ?? []))),
    ),
  );
  return MARKS.flatMap((markOf) => {
    const byMark = indexBy(fresh, markOf);
    return [...gone].flatMap((old): [string, string][] => {
      const mark = markOf(old);
      const now = mark ? byMark.get(mark)?.shift() : undefined;
      if (!now) return [];
      gone.delete(old);
      fresh.delete(now);
      return [[old.path, now.path]];
    });
  });
}

/** Where a file really lies, spelt from the project's root, which may itself be a link. */
function inProject({ files, root }: Project, path: string): string {
  return paths.resolve(root, paths.relative(files.realPath(root), files.realPath(path)));
}
