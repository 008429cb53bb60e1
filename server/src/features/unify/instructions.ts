// The instruction files of one folder.
import { applyEdits as applyJsonEdits, modify } from 'jsonc-parser';
import type { Project } from '../../engine';
import type { FileEdit } from '../../files/edited-disk';
import * as paths from '../../files/paths';
import { BOM, type SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import { isSent } from '../../model/assembly';
import type { Harness } from '../../model/harness';
import { fieldOf, toPlain } from '../../syntax/data';
import { parseJson } from '../../syntax/json';
import { bodyStartOf } from '../../syntax/markdown';
import { arrivalKeyOf, arrivalOf, filePartsOf } from './arrival';
import type { Draft } from './draft';
import { layoutOf, Way, type Arrival, type Context, type Group } from './group';
import type { Departure, Layout, Remark, Route } from './group';
import { copyText, isHolder, membersAt, rewriting, variantNotes } from './members';
import type { Holder, Member } from './members';
import { merge } from './merge';
import { sortedText, type SortedText } from './own-text';
import {
  keysOf,
  passagesIn,
  passagesOf,
  reachOf,
  statementsIn,
  textOf,
  withoutKnown,
} from './passages';
import type { Passage } from './passages';
import { CODING_HARNESSES, hiddenNames, instructionNames, placesOf } from './places';
import { isPointer } from './pointers';
import { rebased } from './references';

/** Less than this is worth its repetition, since it lets a file be read alone. */
const LONG_REPEAT = 300;

/** What stays in the other files when their text goes to the source, from most to least. */
type Kept = 'routes' | 'own-text' | 'nothing';

export class Instructions implements Group {
  readonly kind = 'instructions';
  readonly paths: string[];
  readonly wanted = new Map<string, string>();
  readonly own = new Map<string, string>();
  readonly unsolved: Remark[];
  private readonly members: Member[];
  /** Those with the most to share come first. */
  private readonly texts: SortedText[];

  constructor(
    private readonly context: Context,
    readonly folder: string,
  ) {
    const { draft, harnesses } = context;
    const at = (names: string[]): string[] => names.map((name) => paths.join(folder, name));
    const parts = harnesses.flatMap((each) => filePartsOf(draft.project, each, folder));
    const isRead = (path: string): boolean => parts.some(({ source }) => source?.path === path);
    const hidden = at(hiddenNames(CODING_HARNESSES)).filter(isRead);
    const ours = [...at(instructionNames(harnesses)), ...hidden];
    const found = [...ours, ...at(instructionNames(CODING_HARNESSES))];
    ({ members: this.members, unsolved: this.unsolved } = membersAt(draft, found, ours));
    this.paths = this.members.map(({ path }) => path);
    this.texts = this.members
      .filter(isHolder)
      .map((holder) => sortedText(draft, holder, this.members))
      .sort((a, b) => Number(!!a.holder.copy) - Number(!!b.holder.copy) || b.size - a.size);

    const rules = at(placesOf(CODING_HARNESSES, 'rule').map((place) => place.folder));
    const imported = parts
      .filter(isSent)
      .filter(({ source, decidedBy }) =>
        decidedBy
          ? paths.isWithin(folder, decidedBy.at.path)
          : this.paths.includes(source?.path ?? ''),
      )
      .flatMap(({ text }) => text.spans.map(({ source }) => draft.files.realPath(source.path)))
      .filter((path) => !this.paths.includes(path) && draft.isShared(path))
      .filter((path) => !rules.some((each) => paths.isWithin(each, path)));
    const add = (to: Map<string, string>, passages: readonly Passage[], path: string): void => {
      for (const key of statementsIn(passages).map(arrivalKeyOf))
        if (!this.wanted.has(key)) to.set(key, path);
    };
    for (const { holder, shared } of this.texts) add(this.wanted, shared, holder.path);
    for (const { holder, own } of this.texts) add(this.own, own, holder.path);
    for (const path of new Set(imported)) {
      const file = draft.files.tryRead(path);
      if (file) add(this.wanted, passagesOf(file), path);
    }
  }

  get startsBelow(): string[] {
    const { workingFolders } = this.context.draft.project.inventory;
    return workingFolders.filter(
      (each) => each !== this.folder && paths.isWithin(this.folder, each),
    );
  }

  arrival(project: Project, harness: Harness, startBelow?: string): Arrival {
    const { draft } = this.context;
    if (startBelow) {
      const { counts, reasons } = arrivalOf(
        draft,
        project,
        filePartsOf(project, harness, startBelow),
      );
      return { counts, reasons };
    }
    // One that has rules needs no pointer to them.
    const needless = harness.patterns.rule ? [...this.wanted.keys()].filter(isPointer) : [];
    const from = (cwd: string): Arrival => {
      const arrival = arrivalOf(draft, project, filePartsOf(project, harness, cwd, this.folder));
      const counts = new Map([...needless.map((key) => [key, 1] as const), ...arrival.counts]);
      return { ...arrival, counts };
    };
    const got = ({ counts }: Arrival): number =>
      [...this.wanted.keys()].filter((key) => counts.has(key)).length;
    const byReading = from(project.root);
    if (this.folder === project.root || got(byReading) === this.wanted.size) return byReading;
    const byStarting = from(this.folder);
    return got(byStarting) > got(byReading) ? { ...byStarting, needsStart: true } : byReading;
  }

  *layouts(draft: Draft): Iterable<Layout> {
    const [first] = this.texts;
    if (!first) return;
    const repeats = ({ holder }: SortedText): boolean =>
      holder.mayRemove &&
      this.texts.some((other) => {
        const passages = passagesOf(holder.file);
        const known = keysOf(statementsIn([...other.shared, ...other.own]));
        return other.holder !== holder && withoutKnown(passages, known).length < passages.length;
      });
    const isScattered =
      this.texts.some(repeats) || this.members.some(({ copy }) => copy?.isStale || copy?.isEdited);
    yield layoutOf(draft, first.holder.path, { isScattered });

    const mostRead = instructionNames(this.context.harnesses)
      .map((name) => paths.join(this.folder, name))
      .filter((path) => this.memberAt(path)?.mayRemove ?? draft.isFree(path));
    const held = this.texts.filter(({ holder }) => holder.mayEdit && !holder.copy);
    const sources = new Set([...mostRead.slice(0, 2), ...held.map(({ holder }) => holder.path)]);
    const hasOwnText = this.texts.some(({ own }) => own.length > 0);
    const hasRoutes =
      this.texts.some(({ routes }) => routes.size > 0) ||
      this.members.some(({ file, copy }) => !file || copy);
    for (const source of sources) {
      if (hasRoutes) yield this.gathered(draft, source, 'routes');
      yield this.gathered(draft, source, 'own-text');
      if (hasOwnText) yield this.gathered(draft, source, 'nothing');
    }
    if (!isScattered) yield* this.withoutRepeats(draft, first.holder);
  }

  private memberAt(path: string): Member | undefined {
    return this.members.find((member) => member.path === path);
  }

  /** All that is shared, in one file. */
  private gathered(draft: Draft, source: string, kept: Kept): Layout {
    const { files, project } = draft;
    const base = this.texts.find(({ holder }) => holder.path === source && !holder.copy);
    const others = this.texts.filter((each) => each !== base && each.holder.mayMerge);
    const like = (base ?? others[0])?.holder.file;
    const all = base ? passagesOf(base.holder.file) : [];
    let passages: readonly Passage[] = all.filter((each) => !base?.routes.has(each));
    const notes: Remark[] = [];
    const staying = new Map<SortedText, Passage[]>();
    for (const text of others) {
      const { holder, shared, own, pinned } = text;
      const stays = kept === 'nothing' ? pinned : own;
      const going = new Set([...shared, ...own].filter((each) => !stays.includes(each)));
      const old = passagesOf(holder.file);
      const moved = passagesIn(rebased(files, holder.file, paths.dirname(source))).filter(
        (_, index) => going.has(old[index] as Passage),
      );
      const merged = merge(passages, moved);
      const message = msg('Its text goes into {0}.', project.display(source));
      if (going.size > 0) notes.push({ path: holder.path, message });
      notes.push(...variantNotes(draft, source, holder.path, merged));
      passages = merged.passages;
      staying.set(text, stays);
    }

    const edits = new Map<string, FileEdit>();
    const departures: Departure[] = [];
    for (const member of this.members.filter((each) => each.mayRemove && each.path !== source)) {
      const text = this.texts.find(({ holder }) => holder === member);
      const keepsRoute = kept === 'routes';
      if (keepsRoute && (member.copy?.source ?? files.realPath(member.path)) === source) continue;
      const left = withoutKnown((text && staying.get(text)) ?? [], keysOf(passages));
      const old = text ? passagesOf(text.holder.file) : [];
      const rest = old.filter(
        (each) => left.includes(each) || (keepsRoute && text?.routes.get(each) === source),
      );
      if (!text || rest.length === 0) edits.set(member.path, null);
      else if (rest.length < old.length)
        edits.set(...rewriting(text.holder.file, textOf(rest, text.holder.file.eol)));
      departures.push({ from: member.path, to: source, keepsProse: true });
    }
    const isSame = passages.length === all.length && passages.every((each, at) => each === all[at]);
    if (!isSame) edits.set(source, (like?.hasBom ? BOM : '') + textOf(passages, like?.eol ?? '\n'));
    const next = draft.with(edits);
    const file = next.files.tryRead(source);
    const copies = this.members.filter(
      ({ path, copy }) => copy?.source === source && !edits.has(path),
    );
    const fresh = copies.flatMap(({ path }) => (file ? [copying(next, file, path)] : []));
    const way = kept === 'nothing' || (base?.own.length && !isSame) ? Way.takesOwnText : Way.name;
    return layoutOf(next.with(fresh), source, { way, notes, departures });
  }

  /** Without what each harness also gets from another file, such as that of a folder above. */
  private *withoutRepeats(draft: Draft, { file, path, mayRemove }: Holder): Iterable<Layout> {
    const arrivals = this.context.harnesses.map((each) => this.arrival(draft.project, each));
    const passages = passagesOf(file);
    const isKnown = (passage: Passage): boolean =>
      passage.key === arrivalKeyOf(passage) &&
      arrivals.some(({ counts }) => (counts.get(passage.key) ?? 0) > 1);
    // One line less can take the sense from the next, so only whole sections go.
    const going = passages.flatMap(({ level }, index) => {
      if (index > 0 && !level) return [];
      const section = passages.slice(index, level ? reachOf(passages, index) : undefined);
      return section.every((each) => each.level || isKnown(each)) ? section : [];
    });
    const left = withoutKnown(passages, keysOf(going.filter(isKnown)));
    const rest = passages.filter((each) => !going.includes(each) || left.includes(each));
    const isLong = textOf([...new Set(going)], '\n').length >= LONG_REPEAT;
    if (!mayRemove || (rest.length > 0 && !isLong)) return;
    const notes = [{ path, message: msg('It loses the passages that another file sends too.') }];
    const edits: [string, FileEdit][] =
      rest.length > 0
        ? [rewriting(file, textOf(rest, file.eol))]
        : this.members.flatMap((each) => {
            const text = this.texts.find(({ holder }) => holder === each);
            const isEmpty = each.path === path || !text || text.size + text.own.length === 0;
            return isEmpty && each.mayRemove ? [[each.path, null]] : [];
          });
    yield layoutOf(draft.with(edits), path, { notes });
  }

  *routes({ draft, source }: Layout, harness: Harness): Iterable<Route> {
    const { files, project } = draft;
    const file = files.tryRead(source);
    if (!file) return;
    const name = project.display(source);
    const places = [...instructionNames([harness]), ...hiddenNames([harness])]
      .map((each) => paths.join(this.folder, each))
      .filter((path) => path !== source);
    const free = places.filter((path) => draft.isFree(path));
    for (const path of places) {
      const own = this.memberAt(path)?.mayRemove && !files.isLink(path) && files.tryRead(path);
      if (own ? this.memberAt(path)?.copy : !free.includes(path)) continue;
      const entry = draft.entryOf(path);
      const line = `@${paths.relativePosix(paths.dirname(entry), source)}`;
      const edits = [
        own ? rewriting(own, startingWith(own, line)) : ([entry, line + file.eol] as const),
      ];
      yield { way: Way.import, edits, note: { path, message: msg('It imports {0}.', name) } };
    }
    // After the imports, since an agent that starts in a folder below does not read the setting.
    if (paths.dirname(source) === this.folder) yield* setting(draft, harness, source);
    for (const path of this.context.mayLink ? free : []) {
      const note = { path, message: msg('It is a link to {0}.', name) };
      yield { way: Way.link, edits: [draft.linking(path, source)], note };
    }
    for (const path of free) {
      const note = { path, message: msg('It is a generated copy of {0}.', name) };
      yield { way: Way.copy, edits: [copying(draft, file, draft.entryOf(path))], note };
    }
  }
}

function startingWith(file: SourceFile, line: string): string {
  const start = bodyStartOf(file);
  return file.text.slice(0, start) + line + file.eol + file.eol + file.text.slice(start);
}

function copying(draft: Draft, source: SourceFile, path: string): [string, FileEdit] {
  return [path, copyText(draft, source, path, rebased(draft.files, source, paths.dirname(path)))];
}

/** Adds the source's name to those that the harness reads. */
function* setting(draft: Draft, harness: Harness, source: string): Iterable<Route> {
  if (!harness.namesSetting) return;
  const { file: name, key } = harness.namesSetting;
  const path = paths.join(draft.root, name);
  const file = draft.files.isLink(path) ? undefined : draft.files.tryRead(path);
  if (file ? !file.isUtf8 || !draft.isShared(path) : !draft.isFree(path)) return;
  const text = file?.text ?? '{}\n';
  const { root, faults } = parseJson(text, { comments: true });
  const nodes = key.map((_, index) =>
    key.slice(0, index).reduce((node, step) => fieldOf(node, step)?.value, root),
  );
  if (faults.length > 0 || nodes.some((node) => node && node.kind !== 'map')) return;
  const present = toPlain(fieldOf(nodes.at(-1), key.at(-1) ?? '')?.value);
  const names = [paths.basename(source), present ?? instructionNames([harness])].flat();
  const indent = /^[ \t]+/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length };
  const changed = modify(text, [...key], [...new Set(names)], { formattingOptions });
  const message = msg('It tells {0} to read {1}.', harness.title, paths.basename(source));
  const edit = (file?.hasBom ? BOM : '') + applyJsonEdits(text, changed);
  yield { way: Way.import, edits: [[draft.entryOf(path), edit]], note: { path, message } };
}
