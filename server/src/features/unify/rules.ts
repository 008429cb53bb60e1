// One rule, in all the files that hold it.
import { baseAssemblyOf, type Project } from '../../engine';
import type { FileEdit } from '../../files/edited-disk';
import * as paths from '../../files/paths';
import { walk } from '../../files/search';
import { fileOf, type SourceFile } from '../../files/source-file';
import { joined, listOf, msg, type Message } from '../../i18n';
import { isSent, reasonOf, type Part } from '../../model/assembly';
import type { Cause } from '../../model/cause';
import type { Harness } from '../../model/harness';
import { arrivalKeyOf, arrivalOf, filePartsOf, sessionIn } from './arrival';
import type { Draft } from './draft';
import { layoutOf, Way, type Arrival, type Context, type Group } from './group';
import type { Layout, Remark, Route } from './group';
import { copyText, isHolder, membersAt, rewriting, variantNotes } from './members';
import type { Holder, Member } from './members';
import { isMostlyIn, merge } from './merge';
import { keysOf, passagesIn, passagesOf, statementsIn, textOf, type Passage } from './passages';
import { CODING_HARNESSES, instructionNames, placesOf, type Place } from './places';
import { pointing } from './pointers';
import { rebased } from './references';
import { descriptionOf, scopeFieldsIn, scopeFieldsOf, splitRule, withScope } from './rule-text';

/** A rule's file in one place. */
interface RuleFile {
  readonly path: string;
  /** The file that it is, or that it is a link to or a copy of. */
  readonly origin: string;
  /** Its path in that place, without the ending. */
  readonly name: string;
  readonly body: readonly Passage[];
  /** Empty for a rule that is always sent. Otherwise, why its time is not known. */
  readonly globs: readonly string[] | Message;
}

export function rulesIn(context: Context, folder: string): Group[] {
  const { draft, harnesses } = context;
  const { files, project } = draft;
  const ours: string[] = [];
  const found = placesOf(CODING_HARNESSES, 'rule').flatMap((place) => {
    const top = paths.join(folder, place.folder);
    const takes = (name: string): boolean => name.endsWith(place.ending) && name !== 'README.md';
    const all = walk(files, top, { takes }).filter((path) => draft.isShared(path));
    if (placesOf(harnesses, 'rule').some((each) => each.folder === place.folder)) ours.push(...all);
    if (all.length === 0) return [];
    const parts = filePartsOf(project, place.owner, folder);
    const { causes = [] } = baseAssemblyOf(place.owner, sessionIn(project, place.owner, folder));
    return all.map((path): RuleFile => {
      const { members } = membersAt(draft, [path], []);
      const file = files.tryRead(path);
      const isIt = ({ source }: Part): boolean =>
        !!source && files.identity(source.path) === files.identity(path);
      return {
        path,
        origin: members.at(-1)?.copy?.source ?? files.realPath(path),
        name: paths.relativePosix(top, path).slice(0, -place.ending.length),
        body: file ? passagesIn(splitRule(file).body) : [],
        globs: globsOf(
          parts.find(isIt),
          causes.filter(({ at }) => files.identity(at.path) === files.identity(path)),
          place.owner,
        ),
      };
    });
  });
  let sets: RuleFile[][] = [];
  for (const rule of found) {
    const same = sets.filter((set) => set.some((other) => isSameRule(rule, other)));
    sets = [...sets.filter((set) => !same.includes(set)), [...same.flat(), rule]];
  }
  // The pointers to scoped rules come after the text of the others.
  const isScoped = ({ globs }: Rule): number => Number(!!globs?.length);
  return sets
    .map((set) => new Rule(context, folder, set, ours))
    .sort((a, b) => isScoped(a) - isScoped(b));
}

function globsOf(
  part: Part | undefined,
  causes: readonly Cause[],
  owner: Harness,
): RuleFile['globs'] {
  const doubt = [...(part?.causes ?? []), ...causes].find(({ code }) => code === 'scope')?.reason;
  if (part && !doubt && isSent(part)) return [];
  if (!doubt && part?.when?.on === 'read' && part.when.globs) return part.when.globs;
  return joined(
    msg('It is left as it is, since {0} sends it neither always nor for some files.', owner.title),
    doubt ?? (part && reasonOf(part)),
  );
}

const scopeKey = (globs: RuleFile['globs']): string =>
  Array.isArray(globs) ? globs.toSorted().join() : '\0';

function isSameRule(a: RuleFile, b: RuleFile): boolean {
  if (a.origin === b.origin) return true;
  const isSameScope = scopeKey(a.globs) === scopeKey(b.globs);
  if (a.name === b.name && isSameScope) return true;
  // One text for two scopes, side by side, is two rules.
  const isMirror = paths.dirname(a.path) !== paths.dirname(b.path) || isSameScope;
  const [aInB, bInA] = [isMostlyIn(a.body, keysOf(b.body)), isMostlyIn(b.body, keysOf(a.body))];
  return isMirror && (a.name === b.name ? aInB || bInA : aInB && bInA);
}

class Rule implements Group {
  readonly kind = 'rule';
  readonly paths: string[];
  readonly wanted = new Map<string, string>();
  readonly unsolved: Remark[];
  private readonly members: Member[];
  private readonly holders: Holder[];
  private readonly name: string;
  /** Absent where it is left as it is. */
  readonly globs?: readonly string[];

  constructor(
    private readonly context: Context,
    readonly folder: string,
    private readonly found: readonly RuleFile[],
    ours: readonly string[],
  ) {
    const { draft } = context;
    const places = found.map(({ path }) => path);
    const own = places.filter((path) => ours.includes(path));
    ({ members: this.members, unsolved: this.unsolved } = membersAt(draft, places, own));
    this.paths = this.members.map(({ path }) => path);
    this.holders = this.members
      .filter(isHolder)
      .sort((a, b) => Number(!!a.copy) - Number(!!b.copy));
    this.name = found[0]?.name ?? '';
    // A link or a copy whose scope is out of date follows its source.
    const sources = found.filter(({ path, origin }) => path === origin);
    const scoped = (sources.length > 0 ? sources : found).filter(({ globs }) =>
      Array.isArray(globs),
    );
    const scopes = [...new Set(scoped.map(({ globs }) => scopeKey(globs)))];
    for (const { path, globs } of found) {
      if (
        !Array.isArray(globs) &&
        (scopes.length === 0 || this.holders.some((each) => each.path === path))
      )
        this.unsolved.push({ path, message: globs as Message });
    }
    if (scopes.length > 1) {
      const names = listOf(scoped.map(({ path }) => draft.project.display(path)));
      const message = msg('{0} give one rule different scopes. Make them agree.', names);
      this.unsolved.push({ path: scoped[0]?.path ?? folder, message });
    }
    if (this.unsolved.length === 0) this.globs = scoped[0]?.globs as readonly string[];
    for (const { file, path } of this.holders) {
      for (const key of statementsIn(passagesIn(splitRule(file).body)).map(arrivalKeyOf))
        if (!this.wanted.has(key)) this.wanted.set(key, path);
    }
  }

  arrival(project: Project, harness: Harness): Arrival {
    const { draft } = this.context;
    const { globs } = this;
    const parts = filePartsOf(project, harness, this.folder);
    if (!globs)
      return arrivalOf(
        draft,
        project,
        parts,
        (part) => isSent(part) || part.status === 'on-demand',
      );
    const always = arrivalOf(draft, project, parts);
    if (globs.length === 0) return always;
    const waits = ({ status, when }: Part): boolean =>
      status === 'on-demand' &&
      when?.on === 'read' &&
      when.base === this.folder &&
      scopeKey(when.globs ?? []) === scopeKey(globs);
    const early = new Set(always.counts.keys());
    return { ...arrivalOf(draft, project, parts, (part) => isSent(part) || waits(part)), early };
  }

  *layouts(draft: Draft): Iterable<Layout> {
    const [first] = this.holders;
    const { globs } = this;
    if (!first || !globs) return;
    const isOutOfStep = ({ globs: own }: RuleFile): boolean => scopeKey(own) !== scopeKey(globs);
    const isScattered =
      this.holders.filter(({ mayMerge, mayRemove }) => !mayMerge || mayRemove).length > 1 &&
      this.holders.some(({ mayRemove }) => mayRemove);
    const isStale = this.members.some(({ copy }) => copy?.isStale || copy?.isEdited);
    yield layoutOf(draft, first.path, {
      isScattered: isScattered || isStale || this.found.some(isOutOfStep),
    });
    const held = this.holders
      .filter(({ mayEdit, copy }) => mayEdit && !copy)
      .map(({ path }) => path);
    const [mostRead] = placesOf(this.context.harnesses, 'rule');
    const isMovable = this.holders.every(({ mayRemove }) => mayRemove);
    const isThere = mostRead && held.some((path) => this.placeOf(path)?.folder === mostRead.folder);
    const free = mostRead && isMovable && !isThere ? this.freePath(draft, mostRead) : [];
    for (const source of [...held, ...free]) {
      if (this.members.length > held.length) yield this.gathered(draft, source, true);
      yield this.gathered(draft, source, false);
    }
    if (globs.length > 0 || this.context.harnesses.every(({ patterns }) => patterns.rule)) return;
    for (const path of this.instructionFiles(draft, this.context.harnesses).slice(0, 2))
      yield this.absorbed(draft, path);
  }

  private placeOf(path: string): Place | undefined {
    return placesOf(CODING_HARNESSES, 'rule').find(({ folder }) =>
      paths.isWithin(paths.join(this.folder, folder), path),
    );
  }

  /** Another rule may have its name there. */
  private freePath(draft: Draft, { folder, ending }: Place): string[] {
    return ['', '-2', '-3']
      .map((suffix) => paths.join(this.folder, folder, this.name + suffix + ending))
      .filter((path) => draft.isFree(path))
      .slice(0, 1)
      .map((path) => draft.entryOf(path));
  }

  /** The file's text for the harnesses that read these paths. */
  private scoped(file: SourceFile, readAt: readonly string[], kept: string[] = []): string {
    const owners = readAt.flatMap((path) => this.placeOf(path)?.owner ?? []);
    return withScope(file, [...kept, ...owners.flatMap(scopeFieldsOf)], this.globs ?? []);
  }

  private copying(draft: Draft, source: SourceFile, path: string): [string, FileEdit] {
    const moved = fileOf(path, rebased(draft.files, source, paths.dirname(path)));
    return [path, copyText(draft, source, path, this.scoped(moved, [path]))];
  }

  /** The passages of `base` with those of the other files that may be merged, for the file `to`. */
  private merged(
    draft: Draft,
    to: string,
    base: readonly Passage[],
    others: readonly Holder[],
    leadOf: (file: SourceFile) => string,
  ): Pick<Layout, 'notes'> & { passages: readonly Passage[] } {
    const notes: Remark[] = [];
    let passages = base;
    for (const { file, path } of others.filter(({ mayMerge }) => mayMerge)) {
      const moved = fileOf(to, rebased(draft.files, file, paths.dirname(to)));
      const merged = merge(
        passages,
        passagesIn(leadOf(file) + splitRule(moved).body.replace(/^\s*\n/, '')),
      );
      const message = msg('Its text goes into {0}.', draft.project.display(to));
      notes.push({ path, message }, ...variantNotes(draft, to, path, merged));
      passages = merged.passages;
    }
    return { passages, notes };
  }

  private removals(
    source: string,
    going: readonly Member[],
  ): Pick<Layout, 'departures'> & { edits: [string, FileEdit][] } {
    const gone = going.filter(({ path, mayRemove }) => mayRemove && path !== source);
    return {
      edits: gone.map(({ path }) => [path, null]),
      departures: gone.map(({ path }) => ({ from: path, to: source })),
    };
  }

  /** In one file of a folder of rules. */
  private gathered(draft: Draft, source: string, keepsRoutes: boolean): Layout {
    const base = this.holders.find(({ path }) => path === source) ?? (this.holders[0] as Holder);
    const own = fileOf(source, rebased(draft.files, base.file, paths.dirname(source)));
    const { body } = splitRule(own);
    const old = passagesIn(body);
    const described = (file: SourceFile): string =>
      descriptionOf(file) === descriptionOf(own) ? '' : asComment(descriptionOf(file));
    const others = this.holders.filter((each) => each !== base);
    const { passages, notes } = this.merged(draft, source, old, others, described);
    const head = own.text.slice(0, own.text.length - body.length) + (old[0]?.gap ?? '');
    const whole =
      passages.length > old.length ? fileOf(source, head + textOf(passages, own.eol)) : own;
    const leadsToSource = ({ path, copy }: Member): boolean =>
      (copy?.source ?? draft.files.realPath(path)) === source && path !== source;
    const routes = this.members.filter(
      (each) => leadsToSource(each) && (keepsRoutes || !each.mayRemove),
    );
    const links = routes.filter(({ copy }) => !copy).map(({ path }) => path);
    const isMoved = base.path !== source;
    const isLinkOutOfStep = this.found.some(
      ({ path, globs }) => links.includes(path) && scopeKey(globs) !== scopeKey(this.globs ?? []),
    );
    const text = isMoved || isLinkOutOfStep ? this.scoped(whole, [source, ...links]) : whole.text;
    const going = this.members.filter((each) => !routes.includes(each));
    const { edits, departures } = this.removals(source, going);
    const written: [string, FileEdit] = isMoved ? [source, text] : rewriting(base.file, text);
    const next = draft.with([...edits, ...(isMoved || text !== base.file.text ? [written] : [])]);
    const fresh = routes
      .filter(({ copy }) => copy)
      .map(({ path }) => this.copying(next, fileOf(source, text), path));
    const message = msg('It moves to {0}.', draft.project.display(paths.dirname(source)));
    const all = isMoved ? [{ path: base.path, message }, ...notes] : notes;
    return layoutOf(next.with(fresh), source, { notes: all, departures });
  }

  /** A rule that is always sent is an instruction, for a harness that has no rules. */
  private absorbed(draft: Draft, path: string): Layout {
    const file = draft.files.tryRead(path) ?? fileOf(path, '');
    const known = keysOf(passagesOf(file));
    // Without a heading, it would seem to belong to the section before it.
    const titled = (rule: SourceFile): string => {
      const body = passagesIn(splitRule(rule).body);
      return body[0]?.level || isMostlyIn(body, known)
        ? asComment(descriptionOf(rule))
        : `## ${descriptionOf(rule) || this.name}\n\n`;
    };
    const { passages, notes } = this.merged(draft, path, passagesOf(file), this.holders, titled);
    const { edits, departures } = this.removals(path, this.members);
    const next = draft.with([...edits, rewriting(file, textOf(passages, file.eol))]);
    return layoutOf(next, path, { notes, departures });
  }

  /** Those that could take more text, the most read first. */
  private instructionFiles(draft: Draft, readers: readonly Harness[]): string[] {
    const all = instructionNames(this.context.harnesses)
      .filter((name) => instructionNames(readers).includes(name))
      .map((name) => paths.join(this.folder, name));
    const sent = readers
      .flatMap((harness) => filePartsOf(draft.project, harness, this.folder).filter(isSent))
      .flatMap(({ source }) => source?.path ?? [])
      .filter((path) =>
        instructionNames(CODING_HARNESSES).some((name) => paths.join(this.folder, name) === path),
      );
    const { members } = membersAt(draft, [...all, ...sent], []);
    const held = members.filter(isHolder).filter(({ mayEdit, copy }) => mayEdit && !copy);
    const free = all.slice(0, 1).filter((path) => draft.isFree(path));
    return [...held.map(({ path }) => path), ...free.map((path) => draft.entryOf(path))];
  }

  *routes({ draft, source }: Layout, harness: Harness): Iterable<Route> {
    const file = draft.files.tryRead(source);
    if (!file) return;
    const name = draft.project.display(paths.dirname(source));
    const isRule = !!this.placeOf(source) || this.paths.includes(source);
    const free = placesOf(isRule ? [harness] : [], 'rule').flatMap((place) =>
      this.freePath(draft, place),
    );
    const mayEdit = this.members.find(({ path }) => path === source)?.mayEdit ?? true;
    for (const path of this.context.mayLink ? free : []) {
      const note = { path, message: msg('It is a link to its source in {0}.', name) };
      const link = draft.linking(path, source);
      yield { way: Way.link, edits: [link], note };
      const both = rewriting(file, this.scoped(file, [path], scopeFieldsIn(file)));
      if (mayEdit) yield { way: Way.link, edits: [link, both], note };
    }
    for (const path of free) {
      const note = { path, message: msg('It is a generated copy of its source in {0}.', name) };
      yield { way: Way.copy, edits: [this.copying(draft, file, path)], note };
    }
    for (const path of isRule && !harness.patterns.rule
      ? this.instructionFiles(draft, [harness])
      : []) {
      const note = {
        path,
        message: msg('It gets a line that points to each rule that {0} lacks.', harness.title),
      };
      yield {
        way: Way.pointer,
        edits: [pointing(draft, path, paths.relativePosix(this.folder, source), this.globs ?? [])],
        note,
      };
    }
  }
}

/** Only frontmatter held it, and an instruction file has none. */
function asComment(description: string): string {
  return description && `<!-- ${description.replaceAll('-->', '-- >')} -->\n\n`;
}
