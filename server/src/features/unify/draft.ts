// A project with the edits that are planned so far.
import { isIgnoredByConfig, Project } from '../../engine';
import { isInClone } from '../../files/clone';
import type { FileEdit, FileEdits } from '../../files/edited-disk';
import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { distinctBy } from '../../lists';
import type { Change, Occupant } from '../../model/change';

export type Edits = Iterable<readonly [path: string, edit: FileEdit]>;

export class Draft {
  readonly project: Project;
  readonly files: Files;
  readonly root: string;

  /** No link lies on the way to the root of `origin`. */
  constructor(
    readonly origin: Project,
    readonly edits: FileEdits = new Map(),
  ) {
    this.root = origin.root;
    this.project = edits.size > 0 ? new Project(origin.workspace.after(edits), this.root) : origin;
    this.files = this.project.files;
  }

  /** Each path is from `entryOf`. A folder that loses its last entry goes too, as it does in git. */
  with(more: Edits): Draft {
    const edits = new Map(this.edits);
    const set = (path: string, edit: FileEdit): void => {
      if (this.files.entry(path) === 'folder')
        for (const each of edits.keys()) if (paths.isWithin(path, each)) edits.delete(each);
      edits.set(path, edit);
    };
    const all = [...more];
    if (all.length === 0) return this;
    for (const [path, edit] of all) set(path, edit);
    const isEmptied = (folder: string): boolean =>
      folder !== this.root &&
      this.files.list(folder).every(({ name }) => edits.get(paths.child(folder, name)) === null) &&
      !all.some(([path, edit]) => edit !== null && paths.isWithin(folder, path));
    for (const [path] of all.filter(([, edit]) => edit === null)) {
      for (let up = paths.dirname(path); isEmptied(up); up = paths.dirname(up)) set(up, null);
    }
    return new Draft(this.origin, edits);
  }

  /** The real path, but for a link in the last step. */
  entryOf(path: string): string {
    const [folder, name] = [paths.dirname(path), paths.basename(path)];
    const { files } = this;
    return paths.child(files.exists(folder) ? files.realPath(folder) : this.entryOf(folder), name);
  }

  /** Whether all who clone the project have it, or would have. Nothing else is read out or written. */
  isShared(path: string): boolean {
    const { origin, root } = this;
    const real = this.files.exists(path) ? this.files.realPath(path) : this.entryOf(path);
    return [path, real].every(
      (each) =>
        origin.owns(each) &&
        isInClone(origin.files, root, each) &&
        !isIgnoredByConfig(origin.files, root, each) &&
        !origin.inventory.nestedProjects.some((nested) => paths.isWithin(nested, each)),
    );
  }

  /** Whether something new can be put there. */
  isFree(path: string): boolean {
    const { files } = this;
    const taken = paths.ancestors(path).find((each) => files.exists(each) || files.isLink(each));
    return !!taken && taken !== path && files.isFolder(taken) && this.isShared(path);
  }

  /** The edit that makes a link from one entry to another. */
  linking(path: string, target: string): [string, FileEdit] {
    const entry = this.entryOf(path);
    return [entry, { link: paths.relativePosix(paths.dirname(entry), target) }];
  }

  /** The edit that gives a path the bytes of a file. */
  copying(from: string, path: string): [string, FileEdit] {
    const real = this.files.realPath(from);
    const bytes = this.files.tryRead(real)?.bytes() ?? Buffer.alloc(0);
    return [path, this.edits.get(real) ?? { bytes, from: real }];
  }

  /** What turns the origin into this: removals from the inside out, then all the rest. */
  changes(): Change[] {
    const old = this.origin.files;
    const below = (path: string): string[] => [
      ...(old.entry(path) === 'folder' ? old.list(path) : []).flatMap(({ name }) =>
        below(paths.child(path, name)),
      ),
      path,
    ];
    const touched = [...this.edits.keys()].sort(paths.compareCodeUnits).flatMap(below);
    const pairs = distinctBy(touched, (path) => path).map((path) => {
      const [edit, after] = [this.edits.get(path), occupantOf(this.files, path)];
      const from = edit && typeof edit === 'object' && 'from' in edit ? edit.from : undefined;
      return { path, before: occupantOf(old, path), after: after && { ...after, from } };
    });
    const changed = pairs.filter(({ before, after }) => !isSame(before, after));
    const isEdit = ({ before, after }: Change): boolean =>
      before?.kind === 'file' && after?.kind === 'file';
    return [
      ...changed.flatMap((each) =>
        each.before && !isEdit(each) ? { path: each.path, before: each.before } : [],
      ),
      ...changed.flatMap((each) => {
        if (isEdit(each)) return each;
        return each.after && each.after.kind !== 'folder' ? { ...each, before: undefined } : [];
      }),
    ];
  }
}

/** Nothing for a path that is reached only through a link. */
function occupantOf(files: Files, path: string): Occupant | undefined {
  const folder = paths.dirname(path);
  const kind = files.realPath(folder) === folder ? files.entry(path) : undefined;
  if (kind === 'folder') return { kind };
  if (kind === 'link') return { kind, target: files.disk.readLink(path) ?? '' };
  const file = kind && files.tryRead(path);
  return file ? { kind: 'file', bytes: file.bytes() } : undefined;
}

function isSame(a: Occupant | undefined, b: Occupant | undefined): boolean {
  if (a?.kind === 'file' && b?.kind === 'file') return a.bytes.equals(b.bytes);
  if (a?.kind === 'link' && b?.kind === 'link') return a.target === b.target;
  return a?.kind === b?.kind;
}
