// Loads one instruction file after another, each followed by what it imports.
import { globFault, globTest } from '../../files/globs';
import { LIMITS } from '../../files/limits';
import * as paths from '../../files/paths';
import { isAbsent } from '../../files/search';
import type { SourceFile } from '../../files/source-file';
import { listOf, msg } from '../../i18n';
import type { Part } from '../../model/assembly';
import { limitCause, warning, type Cause } from '../../model/cause';
import { filePart, linkTo, sameFileAs, type PartStatus } from '../../model/parts';
import type { Session } from '../../model/session';
import type { Found } from '../../model/source';
import { unreadablePart } from '../../model/unreadable';
import { stringOf } from '../../syntax/data';
import { budgetCause } from '../kit/budgets';
import { tooManyImports } from '../kit/imports';
import { hasAccepted, type Config } from './config';
import { conditionOf } from './frontmatter';
import {
  failureOf,
  IMPORT_DEPTH,
  importCause,
  hasTextExtension,
  importsOf,
  isImportable,
  type Import,
} from './imports';
import { bodyOf } from './markdown';
import { expansionCauses, scopeCauses } from './scope';

const LABELS = {
  user: "user's private global instructions for all projects",
  project: 'project instructions, checked into the codebase',
  local: "user's private project instructions, not checked in",
};
const MOST_BYTES = 4 * 1024 * 1024;

type Scope = keyof typeof LABELS;

interface Trail {
  readonly scope: Scope;
  /** Only in a rule, and in what it imports, does `paths` count: from this folder. */
  readonly ruleBase?: string;
  readonly depth: number;
  readonly via?: Import;
}

export class Loader {
  /** The faults of imports and scopes, which hold whatever becomes of the importing file's own text. */
  readonly causes: Cause[] = [];
  private readonly seen = new Map<string, SourceFile>();
  private readonly seenAsUser = new Set<SourceFile>();
  private readonly exclusions;

  constructor(
    private readonly session: Session,
    config: Config,
  ) {
    this.exclusions = config.items('claudeMdExcludes').map(({ node, link }) => {
      const glob = stringOf(node) ?? '';
      const fault = globFault(glob);
      if (fault && link) this.causes.push(limitCause(link.at, fault));
      return { link, matches: globTest(glob, { nocase: paths.isWindows(session.cwd) }) };
    });
  }

  /** A rule goes by its real path, and a link to one needs approval as an import does. */
  take({ source, path, file, part }: Found): Part[] {
    const { files, cwd } = this.session;
    const scope = source.scope as Scope;
    if (source.off) return [part];
    if (source.kind !== 'rule') return this.load(path, { scope, depth: 0 });
    const owner = paths.dirname(paths.dirname(source.root));
    const real = files.realPath(path);
    const isLinked = real !== paths.join(files.realPath(owner), paths.relative(owner, path));
    const loss =
      this.exclusion(path) ??
      (isLinked ? (this.outside(real, scope) ?? (file && notText(file, real))) : undefined);
    if (loss && file) return [this.part(file, scope, loss)];
    return this.load(real, { scope, depth: 0, ruleBase: scope === 'user' ? cwd : owner });
  }

  /** Takes these for loaded, so that neither a source nor an import gives them again. */
  skip(parts: readonly Part[]): void {
    const { files } = this.session;
    for (const { source } of parts) {
      const file = source && files.tryRead(source.path);
      if (file) this.seen.set(files.identity(file.path), file);
    }
  }

  /** AGENTS.md is sent again where only a link in the user's home has led to it. */
  agentsFile(path: string): Part[] {
    const identity = this.session.files.identity(path);
    const original = this.seen.get(identity);
    if (original && original.path !== path && this.seenAsUser.has(original))
      this.seen.delete(identity);
    return this.load(path, { scope: 'project', depth: 0 });
  }

  /** Whether the file has given text, under this path or another. */
  hasTextOf(path: string): boolean {
    const file = this.seen.get(this.session.files.identity(path));
    return !!file && !this.exclusion(path) && !unusable(file);
  }

  /** A file's part with a status that is already known. */
  part(file: SourceFile, scope: Scope, state: PartStatus): Part {
    return {
      ...filePart(this.session, file, bodyOf(file).text),
      prefix: `Contents of ${file.path} (${LABELS[scope]}):\n\n`,
      ...(state.status !== 'loaded' && state.status !== 'on-demand' && { causes: [] }),
      ...state,
    };
  }

  exclusion(path: string): PartStatus | undefined {
    const match = this.exclusions.find(({ matches }) => matches(path.replaceAll('\\', '/')));
    const reason = msg('It matches a pattern in `claudeMdExcludes`.');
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
      const same = sameFileAs(linkTo(this.session, original));
      return original.path === path ? [] : [this.part(file, trail.scope, same)];
    }
    this.seen.set(files.identity(path), file);
    if (trail.scope === 'user') this.seenAsUser.add(file);
    const lost = unusable(file);
    if (lost) return [this.part(file, trail.scope, lost)];
    const own = this.part(file, trail.scope, this.statusOf(file, trail));
    const imported = importsOf(this.session, file).flatMap((via) =>
      this.follow(via, { ...trail, depth: trail.depth + 1, via }),
    );
    return [own, ...imported];
  }

  private statusOf(file: SourceFile, { ruleBase: base, via }: Trail): PartStatus {
    const decidedBy = via && this.importerOf(via);
    const globs = base ? conditionOf(file) : [];
    if (base && !via && globs.length === 0) this.causes.push(...scopeCauses(this.session, file));
    if (!base || globs.length === 0) return { status: 'loaded', decidedBy };
    this.causes.push(...expansionCauses(file));
    const reason = msg('It is added when the agent reads a file that matches {0}.', listOf(globs));
    return { status: 'on-demand', when: { on: 'read', base, globs }, reason, decidedBy };
  }

  private follow(via: Import, trail: Trail): Part[] {
    const { session } = this;
    const { files } = session;
    if (!isImportable(session, via)) {
      this.causes.push(...failureOf(session, via));
      return [];
    }
    if (this.seen.has(files.identity(via.path))) return [];
    const state = this.barrier(via, trail);
    if (!state) return this.load(via.path, trail);
    const file = files.tryRead(via.path);
    return file
      ? [this.part(file, trail.scope, { ...state, decidedBy: this.importerOf(via) })]
      : [];
  }

  /** Why an import of a sound file is not followed. */
  private barrier(via: Import, { scope, depth }: Trail): PartStatus | undefined {
    const { files, root } = this.session;
    if (this.seen.size > LIMITS.includedFiles) {
      const reason = tooManyImports();
      this.causes.push(limitCause(via.from.at(via.mention), reason));
      return { status: 'omitted', reason };
    }
    if (depth > IMPORT_DEPTH) {
      const reason = msg('Imports are followed only {0} levels deep.', IMPORT_DEPTH);
      const advice = msg('Import it from a file nearer the top.');
      return { status: 'omitted', reason, causes: importCause(via, reason, advice) };
    }
    const real = files.realPath(via.path);
    const state = this.outside(real, scope);
    if (!state || paths.isWithin(files.realPath(root), real)) return state;
    const reason = msg('It lies outside the project, so each user must approve it first.');
    return { ...state, causes: importCause(via, reason, msg('Move it into the project.')) };
  }

  private outside(real: string, scope: Scope): PartStatus | undefined {
    const { files, cwd } = this.session;
    if (scope === 'user' || paths.isWithin(files.realPath(cwd), real)) return undefined;
    if (hasAccepted(this.session, 'hasClaudeMdExternalIncludesApproved')) return undefined;
    const reason = msg(
      'It lies outside the working folder, and is read once the user approves it.',
    );
    return { status: 'dropped', reason };
  }

  private importerOf({ from, mention }: Import): Part['decidedBy'] {
    return { at: from.at(mention), label: paths.display(from.path, this.session) };
  }
}

/** The status of a file that gives no text, whatever leads to it. */
export function unusable(file: SourceFile): PartStatus | undefined {
  if (file.size > MOST_BYTES) {
    const reason = msg(
      'It has {0} bytes, and the limit for one file is {1}.',
      file.size,
      MOST_BYTES,
    );
    const at = file.at({ start: 0, end: file.text.length });
    const cause = budgetCause(at, msg('skip this file'), { reason, advice: msg('Split it.') });
    return { status: 'omitted', causes: [{ ...cause, severity: 'error' }] };
  }
  if (bodyOf(file).text.length > 0) return undefined;
  return { status: 'dropped', reason: msg('It has no text besides frontmatter and comments.') };
}

function notText(link: SourceFile, real: string): PartStatus | undefined {
  if (hasTextExtension(real)) return undefined;
  const reason = msg(
    'It is a link to a `{0}` file, and those are never read.',
    paths.extname(real),
  );
  const advice = msg('Keep the text in this file, and make the other a link to it.');
  const cause = warning('unseen', link.firstLine(), msg('skip this file'), reason, { advice });
  return { status: 'dropped', causes: [cause] };
}
