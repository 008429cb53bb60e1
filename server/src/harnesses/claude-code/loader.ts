// Loads one instruction file after another, each followed by what it imports.
import picomatch from 'picomatch';
import type { Cause } from '../../model/cause';
import type { Part } from '../../model/assembly';
import { stringOf } from '../../syntax/data';
import { LIMITS } from '../../files/limits';
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { listOf, sentences, t } from '../../i18n';
import type { Session } from '../../model/harness';
import { filePart, linkTo } from '../kit/instruction-parts';
import { walk } from '../../files/search';
import { isAbsent, unreadablePart } from '../../model/unreadable';
import { conditionOf } from './frontmatter';
import { failureOf, IMPORT_DEPTH, importCause, importsOf, isImportable } from './imports';
import type { Import } from './imports';
import { bodyOf } from './markdown';
import { approvesOutsideImports, type Settings } from './settings';

const LABELS = {
  user: "user's private global instructions for all projects",
  project: 'project instructions, checked into the codebase',
  local: "user's private project instructions, not checked in",
};
const LONGEST_GLOB = 4096;
const MOST_BYTES = 4 * 1024 * 1024;

export type Scope = keyof typeof LABELS;
export type Fate = Pick<Part, 'status' | 'reason' | 'causes' | 'decidedBy' | 'overriddenBy'>;

interface Trail {
  readonly scope: Scope;
  /** Only in a rule, and in what it imports, does `paths` count. */
  readonly isRule?: boolean;
  readonly depth: number;
  readonly via?: Import;
}

export class Loader {
  /** The faults of imports, which hold whatever becomes of the importing file's own text. */
  readonly causes: Cause[] = [];
  private readonly seen = new Map<string, SourceFile>();
  private readonly seenAsUser = new Set<SourceFile>();
  private readonly exclusions;

  constructor(
    private readonly session: Session,
    settings: Settings,
  ) {
    this.exclusions = settings.items('claudeMdExcludes').flatMap(({ node, link }) => {
      const glob = stringOf(node);
      const isUsable = glob && glob.length <= LONGEST_GLOB;
      return isUsable ? [{ link, matches: picomatch(glob, { dot: true }) }] : [];
    });
  }

  file(path: string, scope: Scope): Part[] {
    return this.load(path, { scope, depth: 0 });
  }

  /** AGENTS.md is sent again where only a link in the user's home has led to it. */
  agentsFile(path: string): Part[] {
    const identity = this.session.files.identity(path);
    const original = this.seen.get(identity);
    if (original && original.path !== path && this.seenAsUser.has(original))
      this.seen.delete(identity);
    return this.file(path, 'project');
  }

  /** Whether the file has given text, under this path or another. */
  hasTextOf(path: string): boolean {
    const file = this.seen.get(this.session.files.identity(path));
    return !!file && !this.exclusion(path) && !unusable(file);
  }

  /** A rule goes by its real path, and a link to one needs approval as an import does. */
  rules(folder: string, scope: Scope): Part[] {
    const { files } = this.session;
    const owner = paths.dirname(paths.dirname(folder));
    const realOwner = files.realPath(owner);
    return walk(files, folder, { takes: (name) => name.endsWith('.md') }).flatMap((path) => {
      const real = files.realPath(path);
      const isLinked = real !== paths.join(realOwner, paths.relative(owner, path));
      const fate = this.exclusion(path) ?? (isLinked ? this.outside(real, scope) : undefined);
      const file = files.tryRead(path);
      if (fate && file) return [this.part(file, scope, fate)];
      return this.load(real, { scope, depth: 0, isRule: true });
    });
  }

  /** A file's part with a fate that is already known. */
  part(file: SourceFile, scope: Scope, fate: Fate): Part {
    return {
      ...filePart(this.session, file, bodyOf(file).text),
      prefix: `Contents of ${file.path} (${LABELS[scope]}):\n\n`,
      ...(fate.status !== 'loaded' && fate.status !== 'on-demand' && { causes: [] }),
      ...fate,
    };
  }

  exclusion(path: string): Fate | undefined {
    const match = this.exclusions.find(({ matches }) => matches(path.replaceAll('\\', '/')));
    const reason = t('It matches a pattern in `claudeMdExcludes`.');
    return match && { status: 'disabled', reason, decidedBy: match.link };
  }

  private load(path: string, trail: Trail): Part[] {
    const { files } = this.session;
    const file = files.read(path);
    if (isAbsent(file)) return [];
    if (file.fault) return [unreadablePart('file', paths.display(path, this.session), path, file)];
    const excluded = this.exclusion(path);
    if (excluded) return [this.part(file, trail.scope, excluded)];
    const original = this.seen.get(files.identity(path));
    if (original) {
      const overriddenBy = linkTo(this.session, original);
      const reason = t('It is the same file as {0}.', overriddenBy.label);
      const fate: Fate = { status: 'duplicate', reason, overriddenBy };
      return original.path === path ? [] : [this.part(file, trail.scope, fate)];
    }
    this.seen.set(files.identity(path), file);
    if (trail.scope === 'user') this.seenAsUser.add(file);
    const lost = unusable(file);
    if (lost) return [this.part(file, trail.scope, lost)];
    const own = this.part(file, trail.scope, this.fateOf(file, trail));
    const imported = importsOf(this.session, file).flatMap((via) =>
      this.follow(via, { ...trail, depth: trail.depth + 1, via }),
    );
    return [own, ...imported];
  }

  private fateOf(file: SourceFile, { scope, isRule, via }: Trail): Fate {
    const decidedBy = via && this.importerOf(via);
    const globs = isRule ? conditionOf(file) : [];
    if (globs.length === 0) return { status: 'loaded', decidedBy };
    const when = t('It is added when the agent reads a file that matches {0}.', listOf(globs));
    const doubt = t('Users report that such a rule in the home folder never loads.');
    return {
      status: 'on-demand',
      reason: scope === 'user' ? sentences(when, doubt) : when,
      decidedBy,
    };
  }

  private follow(via: Import, trail: Trail): Part[] {
    const { session } = this;
    const { files } = session;
    if (!isImportable(session, via)) {
      this.causes.push(...failureOf(session, via));
      return [];
    }
    if (this.seen.has(files.identity(via.path))) return [];
    const fate = this.barrier(via, trail);
    if (!fate) return this.load(via.path, trail);
    const file = files.tryRead(via.path);
    return file ? [this.part(file, trail.scope, { ...fate, decidedBy: this.importerOf(via) })] : [];
  }

  /** Why an import of a sound file is not followed. */
  private barrier(via: Import, { scope, depth }: Trail): Fate | undefined {
    const { files, root } = this.session;
    if (this.seen.size > LIMITS.includedFiles) {
      const reason = t('Preamble follows imports to at most {0} files.', LIMITS.includedFiles);
      this.causes.push({ code: 'limit', at: via.from.at(via.mention), severity: 'error', reason });
      return { status: 'omitted', reason };
    }
    if (depth > IMPORT_DEPTH) {
      const reason = t('Imports are followed only {0} levels deep.', IMPORT_DEPTH);
      const advice = t('Import it from a file nearer the top.');
      return { status: 'omitted', reason, causes: importCause(via, reason, advice) };
    }
    const real = files.realPath(via.path);
    const fate = this.outside(real, scope);
    if (!fate || paths.isWithin(files.realPath(root), real)) return fate;
    const reason = t('It lies outside the project, so each user must approve it first.');
    return { ...fate, causes: importCause(via, reason, t('Move it into the project.')) };
  }

  private outside(real: string, scope: Scope): Fate | undefined {
    const { files, cwd } = this.session;
    if (scope === 'user' || paths.isWithin(files.realPath(cwd), real)) return undefined;
    if (approvesOutsideImports(this.session)) return undefined;
    const reason = t('It lies outside the working folder, and is read once the user approves it.');
    return { status: 'dropped', reason };
  }

  private importerOf({ from, mention }: Import): Part['decidedBy'] {
    return { at: from.at(mention), label: paths.display(from.path, this.session) };
  }
}

/** The fate of a file that gives no text, whatever leads to it. */
export function unusable(file: SourceFile): Fate | undefined {
  if (file.size > MOST_BYTES) {
    const reason = t('It has {0} bytes, and the limit for one file is {1}.', file.size, MOST_BYTES);
    const at = file.at({ start: 0, end: file.text.length });
    const effect = t('skip this file');
    return {
      status: 'omitted',
      causes: [{ code: 'budget', at, severity: 'error', effect, reason, advice: t('Split it.') }],
    };
  }
  if (bodyOf(file).text.length > 0) return undefined;
  return { status: 'dropped', reason: t('It has no text besides frontmatter and comments.') };
}
