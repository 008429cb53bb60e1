// Reads a prompt file and all that it pulls in.
import { globFault } from '../files/globs';
import { LIMITS } from '../files/limits';
import * as paths from '../files/paths';
import type { Location, SourceFile } from '../files/source-file';
import { excerpt, msg, t } from '../i18n';
import { limitCause, type Cause, type Link } from '../model/cause';
import { mayInclude, type Session } from '../model/session';
import { describeFault, encodingCause, isNotText, unreadableCause } from '../model/unreadable';
import {
  promptDocument,
  templateDocument,
  toolFileOf,
  type Named,
  type PromptDocument,
  type Scoped,
  type ToolDeclaration,
} from '../syntax/prompt';
import { causesOf, invalid } from './causes';
import { filesOfEntry } from './entries';

export interface Entry extends Named {
  readonly paths: readonly string[];
}

/** One file of a prompt. */
export interface PromptSource extends PromptDocument {
  /** Its path from the prompt's folder. */
  readonly label: string;
  /** The name of the text before its first marker: `parts/tone` for `parts/tone.md`. */
  readonly leadingName: string;
  /** Each entry of `include` and `tools` that names files. */
  readonly entries: readonly Entry[];
  readonly includes: readonly PromptSource[];
  readonly includedAt?: Link;
  /** Its own, and those of the files of tools that it names. */
  readonly tools: readonly { readonly file: SourceFile; readonly tool: Scoped<ToolDeclaration> }[];
}

export interface Sources {
  /** Included files come first, so the rendered file is the last. Empty if that cannot be read. */
  readonly all: readonly PromptSource[];
  /** Every file that was tried, files of tools among them. */
  readonly paths: readonly string[];
  readonly causes: readonly Cause[];
  /** Whether anything could not be read, so that a tool or a variable's use may be missing. */
  readonly isPartial: boolean;
  /** Whether some frontmatter is half typed. It may declare any name, so none is called unknown. */
  readonly hasBrokenHeader: boolean;
}

/** The same for every scope, so it is read once. */
export function sourcesOf(session: Session, path: string): Sources {
  const key = `${session.root}\n${session.confinedTo}\n${path}`;
  return session.files.memo(sourcesOf, key, () => new SourceReader(session, path).read());
}

class SourceReader {
  private readonly all: PromptSource[] = [];
  private readonly causes: Cause[] = [];
  private readonly tried = new Set<string>();
  private readonly joined = new Map<string, PromptSource | undefined>();
  private readonly toolFiles = new Set<string>();
  /** The labels of the files being read, from the rendered one down, by identity. */
  private readonly open = new Map<string, string>();
  private characters = 0;
  private isPartial = false;

  constructor(
    private readonly session: Session,
    private readonly path: string,
  ) {}

  read(): Sources {
    this.join(this.path);
    const { all, causes, isPartial } = this;
    const hasBrokenHeader = all.some(({ header }) => header.isBroken);
    return { all, causes, isPartial, hasBrokenHeader, paths: [...this.tried] };
  }

  private join(path: string, includedAt?: Link): PromptSource | undefined {
    const identity = this.session.files.identity(path);
    if (this.joined.has(identity)) return this.joined.get(identity);
    const label = paths.relativePosix(paths.dirname(this.path), path);
    if (includedAt && !this.mayDescend(identity, label, includedAt.at)) return undefined;
    const file = this.readText(path, includedAt?.at);
    this.open.set(identity, label);
    const source = file && this.sourceOf(file, label, includedAt);
    this.open.delete(identity);
    this.joined.set(identity, source);
    return source;
  }

  private sourceOf(file: SourceFile, label: string, includedAt?: Link): PromptSource {
    const document = (this.session.isTemplate(file.path) ? templateDocument : promptDocument)(file);
    const { header } = document;
    this.causes.push(...causesOf(file, document.faults));
    if (header.isBroken) this.isPartial = true;
    const expand = (entry: Scoped<Named>): Scoped<Entry> => ({
      ...entry,
      paths: this.expand(file, entry),
    });
    const included = header.includes.map(expand);
    const toolFiles = header.toolFiles.map(expand);
    const includes = included.flatMap((entry) => {
      const link = { at: file.at(entry), label: t('`include` in {0}', label) };
      return entry.paths.flatMap((path) => this.join(path, link) ?? []);
    });
    const tools = toolFiles.flatMap((entry) => {
      const at = file.at(entry);
      return entry.paths.flatMap((path) => this.toolsIn(path, at, entry.scope));
    });
    const source = {
      ...document,
      label,
      leadingName: label.replace(/(?<=[^/])(?:\.system\.md|\.[^./]+)$/i, ''),
      entries: [...included, ...toolFiles],
      includes,
      includedAt,
      tools: [...header.tools.map((tool) => ({ file, tool })), ...tools],
    };
    this.all.push(source);
    return source;
  }

  private mayDescend(identity: string, label: string, at: Location): boolean {
    if (this.open.has(identity)) {
      const from = [...this.open.keys()].indexOf(identity);
      const cycle = [...[...this.open.values()].slice(from), label].join(' → ');
      this.causes.push(invalid(at, msg('These includes form a cycle: {0}. Remove one.', cycle)));
      return false;
    }
    if (this.open.size <= LIMITS.includeDepth) return true;
    this.miss(limitCause(at, msg('Includes are nested more than {0} deep.', LIMITS.includeDepth)));
    return false;
  }

  private expand(file: SourceFile, entry: Named): string[] {
    const { session } = this;
    const at = file.at(entry);
    const name = excerpt(entry.name);
    const isAllowed = (path: string): boolean => mayInclude(session, file.path, path);
    const target = paths.resolve(paths.dirname(file.path), entry.name);
    const found = isAllowed(target) ? filesOfEntry(session.files, file.path, entry.name) : [target];
    const allowed = found.filter(isAllowed);
    if (allowed.length < found.length) {
      this.miss(
        invalid(at, msg('`{0}` leads outside the project. Trust the workspace to read it.', name)),
      );
    } else if (found.length === 0) {
      const reason = session.files.isFolder(target)
        ? msg('`{0}` is a folder. Name its files with a glob, such as `*.md`.', name)
        : (globFault(entry.name) ??
          msg('`{0}` matches no file. The path is taken from the folder of this file.', name));
      this.miss(invalid(at, reason));
    }
    return allowed;
  }

  private toolsIn(path: string, at: Location, scope?: string): PromptSource['tools'] {
    const identity = JSON.stringify([this.session.files.identity(path), scope]);
    if (this.toolFiles.has(identity)) return [];
    this.toolFiles.add(identity);
    const file = this.readText(path, at);
    if (!file) return [];
    const { tools, faults } = toolFileOf(file);
    this.causes.push(...causesOf(file, faults));
    if (faults.length > 0) this.isPartial = true;
    return tools.map((tool) => ({ file, tool: { ...tool, scope } }));
  }

  /** `at` is the entry that names the file. */
  private readText(path: string, at: Location | undefined): SourceFile | undefined {
    if (at && this.tried.size > LIMITS.includedFiles) {
      const reason = msg('The prompt pulls in more than {0} files.', LIMITS.includedFiles);
      return this.miss(limitCause(at, reason));
    }
    if (at && this.characters > LIMITS.expandedLength) {
      const reason = msg('The files of the prompt pass {0} characters.', LIMITS.expandedLength);
      return this.miss(limitCause(at, reason));
    }
    this.tried.add(path);
    const file = this.session.files.read(path);
    if (file.fault) {
      if (!at) return this.miss(unreadableCause(path, file));
      const reason = msg('{0} cannot be included. {1}', paths.basename(path), describeFault(file));
      return this.miss(file.fault === 'too-large' ? limitCause(at, reason) : invalid(at, reason));
    }
    if (isNotText(file)) return this.miss({ ...encodingCause(file, 'drops'), effect: undefined });
    this.characters += file.text.length;
    return file;
  }

  private miss(cause: Cause): undefined {
    this.isPartial = true;
    const last = this.causes.at(-1);
    // One entry can name thousands of files that are all past the same limit.
    if (last?.at !== cause.at || last.reason.key !== cause.reason.key) this.causes.push(cause);
  }
}
