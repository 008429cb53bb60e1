import { cached } from '../../cached';
import { historyGapOf, knownToGit } from '../../files/git';
import { isGitIgnored } from '../../files/git-ignore';
import { renamedTo } from '../../files/git-renames';
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { excerpt, msg, t } from '../../i18n';
import type { Report } from '../../model/finding';
import { Certainty, hasFileExtension } from '../../syntax/mentions';
import { inFile } from '../example';
import type { Rule, RuleContext } from '../rule';
import { missingPathsOf, typedInstead, type MissingPath } from '../shared/missing-paths';
import {
  isForOthers,
  isOnlyForOthers,
  skillFolderOf,
  skipWithoutHistory,
  staleReport,
} from '../shared/prose';

/** Names that many folders have, so that finding one elsewhere proves no move. */
const COMMON =
  /^(?:index|main|readme|skill|agents|claude|config|settings|package|utils?|types|mod|lib|app|__init__|plugin|test|setup)\./i;
/** Names that stand for a kind of file, in any project. */
const CONVENTIONAL =
  /^(?:(?:readme|skill|agents|claude|gemini|changelog|memory)\.md|(?:config|settings|package|plugin)\.(?:json|ya?ml|toml)|\.env.*)$/i;
const SAME_FILE = [
  ['.js', '.ts', '.tsx', '.jsx', '.mjs', '.mts'],
  ['.yml', '.yaml'],
  ['.md', '.mdx'],
];

export const referencePath: Rule = {
  id: 'reference/path',
  severities: ['warning'],
  readsProject: true,
  checksBundled: true,
  example: inFile(
    'AGENTS.md',
    'Samples are in `data/tides.csv`.',
    'Samples are in `data/2026/tides.csv`.',
    {
      'data/2026/tides.csv': 'Dover',
    },
  ),
  explain: () => ({
    what: t('A path in a link, a sentence, a command or a drawing of folders is gone.'),
    why: t(
      'The model looks for it in vain. A path that is no link is reported only with evidence: it was once in git, or its folder exists and the file has plainly moved.',
    ),
    fix: t('Point it at the file as git has renamed it, or at the nearest that exists.'),
  }),
  check(context) {
    const { file } = context;
    if (!file) return [];
    return missingPathsOf(context).flatMap((missing): Report[] => {
      const { mention, isBundled } = missing;
      const gone = isBundled ? undefined : new EvidenceSearch(context, file, missing).evidence();
      if (!gone || mention.certainty < Certainty.possible) return [];
      if (gone === 'unproven') {
        skipWithoutHistory(context);
        return [];
      }
      const meant = gone.meant.flatMap((path) => typedInstead(file, missing, gone.base, path));
      const fault = gone.wasInGit
        ? msg('`{0}` no longer exists.', excerpt(mention.target))
        : msg('`{0}` does not exist.', excerpt(mention.target));
      const advice = msg('Correct the path, or remove it.');
      return [staleReport(context, file.at(mention), fault, meant, advice)];
    });
  },
};

const earlierLinesOf = cached(
  ({ earlierText = '' }: RuleContext) =>
    new Set(earlierText.split('\n').map((line) => line.trim())),
);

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

/** Looks for evidence that one missing path was meant to be there. */
class EvidenceSearch {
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
    const { target, words } = this.missing.mention;
    const present = this.endingSo(this.namesakes);
    if (!this.isPlain && (present.length > 0 || CONVENTIONAL.test(this.name) || words.isExample))
      return undefined;
    const places = this.places();
    if (places.length === 0 || places.some(({ path }) => this.isIgnored(path))) return undefined;
    const found = this.inGit(places, present);
    if (found || present.length > 0) return found;
    const gap = (this.isPlain || hasFileExtension(target)) && historyGapOf(files, root);
    if (words.isExample || words.isAboutMaking) return undefined;
    return this.onDisk(places) ?? this.inChange(places) ?? (gap ? 'unproven' : undefined);
  }

  /** Other people's projects have other files, so a text for them is held only to its own folder. */
  private places(): Place[] {
    const { context, missing } = this;
    const { target } = missing.mention;
    const isTelling = this.isPlain && hasFileExtension(target) && !isOnlyForOthers(context);
    return missing.bases
      .filter((base) => !isForOthers(context) || isTelling || this.isOwn(base))
      .map((base) => ({ base, path: paths.resolve(base, target) }))
      .filter(({ path }) => paths.isWithin(context.root, path));
  }

  private isOwn(base: string): boolean {
    return this.missing.kind === 'variablePath' || paths.isWithin(this.ownFolder(), base);
  }

  private ownFolder(): string {
    return skillFolderOf(this.context) ?? paths.dirname(this.file.path);
  }

  private isIgnored(path: string): boolean {
    return isGitIgnored(this.context.files, path, !paths.extname(path));
  }

  /** Those of the paths that it leads to from some folder. */
  private endingSo(all: readonly string[]): Place[] {
    return (this.isAnchored ? [] : all).flatMap((path) => {
      const base = paths.ancestors(path)[this.steps.length];
      return base && paths.join(base, ...this.steps) === path ? { base, path } : [];
    });
  }

  private inGit(places: readonly Place[], present: readonly Place[]): Evidence | undefined {
    const { context, missing } = this;
    const { files, root } = context;
    const { target } = missing.mention;
    const known = knownToGit(files, root, this.name).filter((path) => !files.exists(path));
    // The part of the project that the file is about.
    const isShown = (base: string): boolean => !/(?:^|\/)\./.test(paths.relativePosix(root, base));
    const scope = isForOthers(context) ? this.ownFolder() : (missing.bases.find(isShown) ?? root);
    const isTelling = hasFileExtension(target) || (this.isPlain && target.endsWith('/'));
    const former =
      places.find(({ path }) => known.includes(path)) ??
      this.endingSo(isTelling && present.length === 0 ? known : []).find(
        ({ base, path }) => paths.isWithin(scope, base) && !this.isIgnored(path),
      );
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

  /** Whoever has just written the line can tell at once whether the path is right. */
  private inChange([place]: readonly Place[]): Evidence | undefined {
    const { context, file } = this;
    const { kind, mention } = this.missing;
    const isPath = hasFileExtension(mention.target) || mention.target.endsWith('/');
    const isOwn = this.isPlain && isPath && kind !== 'treePath' && !mention.target.startsWith('@');
    if (context.earlierText === undefined || !place || !isOwn || isForOthers(context))
      return undefined;
    const { start, end } = file.lineAt(mention.start);
    const isAdded = !earlierLinesOf(context).has(file.text.slice(start, end).trim());
    return isAdded ? { wasInGit: false, base: place.base, meant: [] } : undefined;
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
      (other) => isOnly && (this.isAnchored || paths.isWithin(paths.dirname(folder), other)),
    );
  }
}
