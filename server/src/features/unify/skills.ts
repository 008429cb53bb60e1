// The skills of one working folder. Those that lie in the same places are laid out together.
import { catalogOf, type Project } from '../../engine';
import type { FileEdit } from '../../files/edited-disk';
import * as paths from '../../files/paths';
import { fileOf, type SourceFile } from '../../files/source-file';
import { outermostSkills } from '../../harnesses/kit/discovery';
import { msg } from '../../i18n';
import { distinctBy, groupBy } from '../../lists';
import { isSent, type Part } from '../../model/assembly';
import { bundleOf, generatedCopyIn, type GeneratedCopy } from '../../model/generated-copy';
import type { Harness } from '../../model/harness';
import { scalarOf } from '../../syntax/data';
import { bodyStartOf } from '../../syntax/markdown';
import { skillDocument } from '../../syntax/skill';
import { reasonsIn, sessionIn } from './arrival';
import type { Draft } from './draft';
import { layoutOf, Way, type Arrival, type Context, type Group } from './group';
import type { Departure, Layout, Remark, Route } from './group';
import { copyText, isLinkedTo, rewriting, variantNotes } from './members';
import { merge } from './merge';
import { passagesIn, textOf } from './passages';
import { CODING_HARNESSES, placesOf } from './places';
import { rebased } from './references';

const SKILL_FILE = 'SKILL.md';

/** A folder that holds a skill, or a link to one. */
interface SkillFolder {
  readonly path: string;
  /** Absent for a link, and for a copy that nobody has edited. A copy's is without its marker. */
  readonly file?: SourceFile;
  readonly copy?: GeneratedCopy;
  readonly mayRemove: boolean;
}

interface Skill {
  readonly name: string;
  readonly folders: readonly SkillFolder[];
  /** Those that hold its text. The first is no copy, if any is. */
  readonly holders: readonly (SkillFolder & { readonly file: SourceFile })[];
  readonly unsolved: readonly Remark[];
}

/** The skills that hold one of `apart` are not laid out with the others. */
export function skillsIn(context: Context, folder: string, apart: readonly string[] = []): Group[] {
  const { draft, harnesses } = context;
  const rootsOf = (some: readonly Harness[]): string[] =>
    placesOf(some, 'skill').map((place) => paths.join(folder, place.folder));
  const found = rootsOf(CODING_HARNESSES)
    .flatMap((root) =>
      outermostSkills(draft.files, root).filter((path) => paths.dirname(path) !== root),
    )
    .filter((path) => draft.files.tryRead(path) && draft.isShared(path))
    .map((path) => paths.dirname(path));
  const skills = groupBy(found, (path) => paths.basename(path)).map((same) =>
    skillAt(draft, same, rootsOf(harnesses)),
  );
  const shapeOf = ({ folders, unsolved }: Skill): string =>
    JSON.stringify([
      unsolved.length,
      folders.some(({ path }) => apart.some((each) => paths.isWithin(path, each))),
      folders.map(({ path, file, copy, mayRemove }) => [
        paths.dirname(path),
        !file,
        !copy,
        mayRemove,
      ]),
    ]);
  return groupBy(skills, shapeOf).map((same) => new Skills(context, folder, same));
}

function skillAt(draft: Draft, found: readonly [string, ...string[]], ours: string[]): Skill {
  const { files, root } = draft;
  const name = paths.basename(found[0]);
  const entries = found.flatMap((path) => [draft.entryOf(path), files.realPath(path)]);
  const own = entries.filter((path) => ours.includes(paths.dirname(path)));
  const folders = distinctBy(entries, (path) => files.key(path)).map((path): SkillFolder => {
    const isFree = own.includes(path) && !isLinkedTo(draft, path, own);
    const file = files.isLink(path) ? undefined : files.tryRead(paths.child(path, SKILL_FILE));
    if (!file) return { path, mayRemove: isFree };
    const copy = generatedCopyIn(files, root, file);
    const text = copy ? copy.isEdited && fileOf(file.path, copy.text) : file;
    return { path, file: text || undefined, copy, mayRemove: isFree && isWhole(draft, file) };
  });
  const holders = folders
    .flatMap(({ file, ...rest }) => (file ? { ...rest, file } : []))
    .sort((a, b) => Number(!!a.copy) - Number(!!b.copy));
  const isOrphan = folders.some(({ copy }) => copy?.isOrphan);
  const isOne = holders.every((a) => holders.every((b) => agree(draft, a.file, b.file)));
  const message = isOrphan
    ? msg('It is a generated copy, and its source is gone.')
    : msg(
        'Two skills have the name `{0}`, and differ in their frontmatter or in a file. Make them agree, or rename one.',
        name,
      );
  const unsolved = (
    isOrphan ? folders.filter(({ copy }) => copy?.isOrphan) : isOne ? [] : holders
  ).map(({ path }) => ({ path: paths.child(path, SKILL_FILE), message }));
  return { name, folders, holders, unsolved };
}

/** Whether its folder holds only plain files that a clone has too, so that a move leaves nothing behind. */
function isWhole({ files, root }: Draft, { path }: SourceFile): boolean {
  const bundle = [path, ...bundleOf(files, root, path)];
  const isPlain = (folder: string): boolean =>
    files.list(folder).every(({ name, kind }) => {
      const each = paths.child(folder, name);
      if (kind === 'folder') return isPlain(each);
      return kind === 'file' && bundle.includes(each) && !!files.tryRead(each);
    });
  return isPlain(paths.dirname(path));
}

/** Whether the two differ at most in their bodies, and in which files they have. */
function agree({ files, root }: Draft, a: SourceFile, b: SourceFile): boolean {
  const plain = (text: string): string => text.replaceAll('\r\n', '\n');
  const headOf = (file: SourceFile): string => plain(file.text.slice(0, bodyStartOf(file)));
  const bytesOf = (path: string): string =>
    plain(files.tryRead(path)?.bytes().toString('latin1') ?? '');
  const isSameIn = (path: string): boolean => {
    const other = beside(path, a.path, b.path);
    return !files.exists(other) || bytesOf(other) === bytesOf(path);
  };
  if (a === b) return true;
  return a.isUtf8 && headOf(a) === headOf(b) && bundleOf(files, root, a.path).every(isSameIn);
}

/** The place in the skill `to` of a file of the skill `from`. */
function beside(path: string, from: string, to: string): string {
  return paths.join(paths.dirname(to), paths.relative(paths.dirname(from), path));
}

class Skills implements Group {
  readonly kind = 'skill';
  readonly paths: string[];
  readonly wanted: Map<string, string>;
  readonly unsolved: Remark[];

  constructor(
    private readonly context: Context,
    readonly folder: string,
    private readonly skills: readonly [Skill, ...Skill[]],
  ) {
    const fileIn = ({ path }: SkillFolder): string => paths.child(path, SKILL_FILE);
    this.paths = skills.flatMap(({ folders }) => folders.map(fileIn));
    this.wanted = new Map(
      skills.flatMap(({ name, holders }) =>
        holders.slice(0, 1).map((each) => [name, fileIn(each)]),
      ),
    );
    this.unsolved = skills.flatMap(({ unsolved }) => unsolved);
  }

  arrival(project: Project, harness: Harness): Arrival {
    const catalog = catalogOf(harness, sessionIn(project, harness, this.folder));
    const parts = (catalog?.layOut().channel.parts ?? []).filter(({ kind }) => kind === 'skill');
    const nameOf = ({ source }: Part): string => paths.basename(paths.dirname(source?.path ?? ''));
    const isHeldBack = ({ source }: Part): boolean => {
      const file = source && project.files.tryRead(source.path);
      const skill = file && skillDocument(file);
      return (
        scalarOf(skill?.field('disable-model-invocation')?.value) === true ||
        !!skill?.field('paths')
      );
    };
    const isKept = (part: Part): boolean =>
      isSent(part) || (isHeldBack(part) && ['on-demand', 'disabled'].includes(part.status));
    const same = groupBy(parts.filter(isKept), nameOf);
    return {
      counts: new Map(
        same.map((each) => [nameOf(each[0]), Math.max(1, each.filter(isSent).length)]),
      ),
      early: new Set(parts.filter((part) => isSent(part) && isHeldBack(part)).map(nameOf)),
      reasons: reasonsIn(project, parts),
    };
  }

  *layouts(draft: Draft): Iterable<Layout> {
    const [{ folders, holders }] = this.skills;
    const held = holders.filter(({ copy }) => !copy).map(({ path }) => paths.dirname(path));
    if (this.unsolved.length > 0 || !held[0]) return;
    const isStale = ({ copy }: SkillFolder): boolean => !!copy && (copy.isStale || copy.isEdited);
    const isScattered =
      (holders.length > 1 && holders.some(({ mayRemove }) => mayRemove)) ||
      this.skills.some((skill) => skill.folders.some(isStale));
    yield layoutOf(draft, held[0], { isScattered });
    const isOpen = (root: string): boolean =>
      this.skills.every(({ name, folders: own }) => {
        const path = paths.child(root, name);
        return own.find((each) => each.path === path)?.mayRemove ?? draft.isFree(path);
      });
    const others = placesOf(this.context.harnesses, 'skill')
      .map((place) => paths.dirname(draft.entryOf(paths.join(this.folder, place.folder, '*'))))
      .filter((root) => holders.every(({ mayRemove }) => mayRemove) && isOpen(root));
    for (const root of new Set([...held, ...others.slice(0, 2)])) {
      if (folders.length > held.length && held.includes(root))
        yield this.gathered(draft, root, true);
      yield this.gathered(draft, root, false);
    }
  }

  /** Each skill in one folder of `root`. */
  private gathered(draft: Draft, root: string, keepsRoutes: boolean): Layout {
    const { files, project } = draft;
    const [notes, departures]: [Remark[], Departure[]] = [[], []];
    const edits: [string, FileEdit][] = [];
    const copies: [source: string, path: string][] = [];
    for (const { name, folders, holders } of this.skills) {
      const home = paths.child(root, name);
      const path = paths.child(home, SKILL_FILE);
      const stays = holders.find((each) => each.path === home && !each.copy);
      const { file } = stays ?? (holders[0] as Skill['holders'][0]);
      for (const each of folders.filter((folder) => folder.path !== stays?.path)) {
        const isRoute =
          (each.copy?.source ?? files.realPath(paths.child(each.path, SKILL_FILE))) === path;
        if (isRoute && (keepsRoutes || !each.mayRemove)) {
          if (each.copy?.isStale || holders.length > 1) copies.push([path, each.path]);
        } else if (each.mayRemove) {
          edits.push([each.path, null]);
          departures.push({ from: each.path, to: home });
        }
      }
      const start = bodyStartOf(file);
      const old = passagesIn(file.text.slice(start));
      let passages: readonly (typeof old)[0][] = old;
      for (const other of holders.filter((each) => each !== stays)) {
        const merged = merge(passages, passagesIn(other.file.text.slice(bodyStartOf(other.file))));
        passages = merged.passages;
        const message = msg('It moves to {0}.', project.display(root));
        notes.push(
          { path: other.path, message },
          ...variantNotes(draft, path, other.file.path, merged),
        );
        for (const each of bundleOf(files, draft.root, other.file.path)) {
          const to = beside(each, other.file.path, path);
          if (!stays || !files.exists(to)) edits.push(draft.copying(each, to));
        }
      }
      const text = file.text.slice(0, start) + (old[0]?.gap ?? '') + textOf(passages, file.eol);
      if (passages.length > old.length) edits.push([path, rewriting(file, text)[1]]);
      else if (!stays) edits.push(draft.copying(file.path, path));
    }
    const next = draft.with(edits);
    const fresh = copies
      .filter(([, path]) => !files.isLink(path))
      .flatMap(([source, path]) => copying(next, source, path));
    return layoutOf(next.with(fresh), root, { notes, departures });
  }

  *routes({ draft, source }: Layout, harness: Harness): Iterable<Route> {
    const { files, project } = draft;
    const { counts } = this.arrival(project, harness);
    const lacking = this.skills.map(({ name }) => name).filter((name) => !counts.has(name));
    const roots = placesOf([harness], 'skill').map((place) =>
      paths.join(this.folder, place.folder),
    );
    const from = project.display(source);
    const isAllOfIt = (): boolean =>
      files.list(source).every(({ name }) => draft.isShared(paths.child(source, name))) &&
      outermostSkills(files, source).length === this.skills.length;
    const freeIn = (root: string): [from: string, to: string][] =>
      lacking
        .filter(
          (name) =>
            draft.isFree(paths.join(root, name, SKILL_FILE)) &&
            draft.isFree(paths.child(root, name)),
        )
        .map((name) => [paths.child(source, name), draft.entryOf(paths.child(root, name))]);
    for (const path of this.context.mayLink ? roots : []) {
      if (draft.isFree(path) && draft.isShared(paths.child(path, '*')) && isAllOfIt()) {
        const note = { path, message: msg('It is a link to {0}.', from) };
        yield { way: Way.link, edits: [draft.linking(path, source)], note };
      }
      const edits = freeIn(path).map(([skill, to]) => draft.linking(to, skill));
      const message = msg('It gets links to {0} skills of {1}.', edits.length, from);
      yield { way: Way.link, edits, note: { path, message } };
    }
    for (const path of roots) {
      const free = freeIn(path);
      const edits = free.flatMap(([skill, to]) =>
        copying(draft, paths.child(skill, SKILL_FILE), to),
      );
      const message = msg('It gets generated copies of {0} skills of {1}.', free.length, from);
      yield { way: Way.copy, edits, note: { path, message } };
    }
  }
}

/** The skill with its files, in place of an earlier copy. Nothing if a file cannot be read. */
function copying(draft: Draft, source: string, folder: string): [string, FileEdit][] {
  const { files, root } = draft;
  const file = files.tryRead(source);
  const bundle = bundleOf(files, root, source);
  if (!file?.isUtf8 || !bundle.every((each) => files.tryRead(each))) return [];
  const path = paths.child(folder, SKILL_FILE);
  const text = rebased(files, file, folder, paths.dirname(source));
  return [
    ...bundleOf(files, root, path).map((each): [string, FileEdit] => [each, null]),
    ...bundle.map((each) => draft.copying(each, beside(each, source, path))),
    [path, copyText(draft, file, path, text)],
  ];
}
