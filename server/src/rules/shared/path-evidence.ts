// Text is full of paths that never were the project's. One is stale only with evidence that it was.
import { cached } from '../../cached';
import { historyGapOf, knownToGit, wasInGit } from '../../files/git';
import { renamedTo } from '../../files/git-renames';
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { Certainty, hasFileExtension } from '../../syntax/mentions';
import type { RuleContext } from '../rule';
import { isLeftOutOfGit, type MissingPath } from './missing-paths';
import { bringsCode, isForOthers, isOnlyForOthers, skillFolderOf } from './prose';

/** Names that many folders have, so that finding one elsewhere proves no move. */
const COMMON =
  /^(?:index|main|readme|skill|agents|claude|config|settings|package|utils?|types|mod|lib|app|__init__|plugin|test|setup)\./i;
/** Names that stand for a kind of file, in any project. */
const CONVENTIONAL =
  /^(?:(?:readme|skill|agents|claude|gemini|changelog|memory)\.md|(?:config|settings|package|plugin)\.(?:json|ya?ml|toml)|\.env.*)$/i;
/** Programs write these too, so a name alone is that of one near the text. */
const DATA = /\.(?:md|txt|json|ya?ml|toml|csv)$/;
const IN_PLUGIN = /^(?:skills|commands|agents|plugins)\//;
const SAME_FILE = [
  ['.js', '.ts', '.tsx', '.jsx', '.mjs', '.mts'],
  ['.yml', '.yaml'],
  ['.md', '.mdx'],
];

/** By number, the lines that the file did not have before the change that is checked. */
const addedLinesOf = cached(({ file, earlierText }: RuleContext): readonly boolean[] => {
  const linesOf = (text = ''): string[] => text.split(/\r\n?|\n/).map((line) => line.trim());
  const earlier = new Set(linesOf(earlierText));
  return earlierText === undefined ? [] : linesOf(file?.text).map((line) => !earlier.has(line));
});

interface Evidence {
  readonly wasInGit: boolean;
  /** The folder from which the text gave the path. */
  readonly base: string;
  readonly meant: readonly string[];
}

/** A folder from which the text may give the path, and where that leads. */
interface Place {
  readonly base: string;
  readonly path: string;
}

export class EvidenceSearch {
  /** Without those that lead up from a folder. */
  private readonly steps: readonly string[];
  private readonly name: string;
  /** Whether it can only be from one of its bases. Text often gives a path from a package that it has named before. */
  private readonly isAnchored: boolean;
  /** Whether it is plainly a path, and not a name or two words with a slash. */
  private readonly isPlain: boolean;
  private readonly namesakes: readonly string[];

  constructor(
    private readonly context: RuleContext,
    private readonly file: SourceFile,
    private readonly missing: MissingPath,
  ) {
    const { mention, kind } = missing;
    this.steps = mention.target.split('/').filter((step) => /[^.]/.test(step));
    this.name = this.steps.at(-1) ?? '';
    this.isAnchored =
      kind === 'link' || kind === 'variablePath' || mention.target.startsWith('../');
    this.isPlain =
      mention.wording >= Certainty.likely && (this.isAnchored || this.steps.length > 1);
    this.namesakes = context.foldersWith(this.name).map((folder) => paths.child(folder, this.name));
  }

  evidence(): Evidence | 'unproven' | undefined {
    const { files, root } = this.context;
    const { mention } = this.missing;
    const present = this.endingSo(this.namesakes);
    if (!this.isPlain && (present.length > 0 || CONVENTIONAL.test(this.name))) return undefined;
    const places = this.places();
    if (places.length === 0) return undefined;
    const former = this.inGit(places, present);
    const guess = (): Evidence | 'unproven' | undefined =>
      this.onDisk(places) ??
      this.inGoneFolder(places) ??
      this.inChange(places) ??
      ((this.isPlain || hasFileExtension(mention.target)) && historyGapOf(files, root)
        ? 'unproven'
        : undefined);
    const found = former ?? (present.length > 0 ? undefined : guess());
    if (!found || places.some(({ base, path }) => isLeftOutOfGit(files, base, path)))
      return undefined;
    const { isExample, isAboutMaking } = mention.words;
    const isDoubted = former ? isExample && !this.isPlain : isExample || isAboutMaking;
    return isDoubted ? undefined : found;
  }

  /** Other people's projects have other files, so a text for them is held only to its own folder. */
  private places(): Place[] {
    const { context, missing } = this;
    const { target } = missing.mention;
    const isTelling =
      this.isPlain &&
      hasFileExtension(target) &&
      (!isOnlyForOthers(context) || IN_PLUGIN.test(target));
    const isHere = !bringsCode(context) && (!isForOthers(context) || isTelling);
    return missing.bases
      .filter((base) => isHere || this.isOwn(base))
      .map((base) => ({ base, path: paths.resolve(base, target) }))
      .filter(({ path }) => paths.isWithin(context.root, path));
  }

  private isOwn(base: string): boolean {
    return this.missing.kind === 'variablePath' || paths.isWithin(this.ownFolder(), base);
  }

  private ownFolder(): string {
    return skillFolderOf(this.context) ?? paths.dirname(this.file.path);
  }

  /** Those of the paths that it leads to from some folder. */
  private endingSo(all: readonly string[]): Place[] {
    const separator = paths.separatorOf(this.context.root);
    const end = separator + this.steps.join(separator);
    return (this.isAnchored ? [] : all)
      .filter((path) => path.endsWith(end))
      .map((path) => ({ base: path.slice(0, -end.length) || separator, path }));
  }

  private inGit(places: readonly Place[], present: readonly Place[]): Evidence | undefined {
    const { context, missing, name } = this;
    const { files, root } = context;
    const { target } = missing.mention;
    const known = knownToGit(files, root, name);
    const isNear =
      isForOthers(context) || bringsCode(context) || (!this.isPlain && DATA.test(name));
    const scope = isNear ? this.ownFolder() : root;
    const isTelling = hasFileExtension(target) || (this.isPlain && target.endsWith('/'));
    const former = [
      ...places.filter(({ path }) => known.includes(path)),
      ...this.endingSo(isTelling && present.length === 0 ? known : []).filter(
        ({ base, path }) => paths.isWithin(scope, base) && !isLeftOutOfGit(files, root, path),
      ),
    ].find(({ path }) => !files.exists(path));
    if (!former) return undefined;
    const renamed = renamedTo(files, former.path);
    // It may have moved into a package that the text names, and be meant from there.
    const mayBeMeant = ({ base, path }: Place): boolean =>
      path !== renamed || this.file.text.includes(paths.basename(base));
    if (present.some(mayBeMeant)) return undefined;
    const meant = renamed ? [renamed] : this.nearestTo(former.path);
    const isBelow = meant.every((path) => paths.isWithin(former.base, path));
    return { wasInGit: true, base: isBelow || this.isAnchored ? former.base : root, meant };
  }

  private onDisk(places: readonly Place[]): Evidence | undefined {
    const { context } = this;
    const { kind, mention } = this.missing;
    if (!this.isPlain || kind === 'treePath' || kind === 'variablePath') return undefined;
    const found = places
      .filter(({ base }) => !isForOthers(context) || this.isOwn(base))
      .map(({ base, path }) => ({ wasInGit: false, base, path, meant: this.nearestTo(path) }));
    const isDeadLink = ({ path }: Place): boolean => {
      const nearest = paths.ancestors(path).find((folder) => context.files.isFolder(folder));
      // A submodule that is not checked out is an empty folder.
      const isThere = context.files.list(nearest ?? path).length > 0;
      return kind === 'link' && mention.place === 'prose' && !isForOthers(context) && isThere;
    };
    const hasMoved = ({ path, meant }: Place & Evidence): boolean =>
      meant.length > 0 && context.files.isFolder(paths.dirname(path));
    return found.find(hasMoved) ?? found.slice(0, 1).find(isDeadLink);
  }

  /** Git never had the file, but it had its folder, which is gone too. */
  private inGoneFolder(places: readonly Place[]): Evidence | undefined {
    const { files } = this.context;
    const isGone = (folder: string): boolean => !files.exists(folder) && wasInGit(files, folder);
    const isDeep = this.steps.length > 2 && !isForOthers(this.context);
    const place = places.find(({ path }) => isDeep && isGone(paths.dirname(path)));
    return place && { wasInGit: false, base: place.base, meant: [] };
  }

  /** Whoever has just written the line can tell at once whether the path is right. */
  private inChange([place]: readonly Place[]): Evidence | undefined {
    const { context, file } = this;
    const { kind, mention } = this.missing;
    const isPath = hasFileExtension(mention.target) || mention.target.endsWith('/');
    const isOwn = this.isPlain && isPath && kind !== 'treePath' && !mention.target.startsWith('@');
    if (!place || !isOwn || isForOthers(context)) return undefined;
    const isAdded = addedLinesOf(context)[file.positionAt(mention.start).line];
    return isAdded ? { wasInGit: false, base: place.base, meant: [] } : undefined;
  }

  /** A skill's own file of that name is what it puts there, and not where that has gone. */
  private isShipped(other: string, path: string): boolean {
    const folder = skillFolderOf(this.context);
    return !!folder && paths.isWithin(folder, other) && !paths.isWithin(folder, path);
  }

  /** The same file in other letters or with another extension, or else the only one of its name. */
  private nearestTo(path: string): string[] {
    const { name, namesakes } = this;
    const [folder, extension] = [paths.dirname(path), paths.extname(name)];
    const stem = name.slice(0, name.length - extension.length);
    const kin = SAME_FILE.find((group) => group.includes(extension)) ?? [extension];
    const names = kin.map((each) => (stem + each).toLowerCase());
    const retyped = this.context.files
      .list(folder)
      .flatMap((entry) =>
        names.includes(entry.name.toLowerCase()) ? paths.child(folder, entry.name) : [],
      );
    if (retyped.length > 0) return retyped;
    const isOnly = namesakes.length === 1 && !!extension && !COMMON.test(name);
    return namesakes.filter(
      (other) =>
        isOnly &&
        !this.isShipped(other, path) &&
        (this.isAnchored || paths.isWithin(paths.dirname(folder), other)),
    );
  }
}
