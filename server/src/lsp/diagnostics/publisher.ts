import type { Diagnostic } from 'vscode-languageserver';
import type { Project } from '../../engine';
import { newFindingsOf } from '../../features/check/baseline';
import { unusedEntriesOf } from '../../features/check/baseline-unused';
import type { RuleScope } from '../../features/check/findings';
import { sameJson } from '../../files/files';
import type { Finding } from '../../model/finding';
import type { ServerContext } from '../context';
import { toDiagnostic, toHint } from './diagnostic';

interface Converted {
  readonly findings: readonly Finding[];
  readonly diagnostics: readonly Diagnostic[];
}

interface Shown extends Record<RuleScope, Converted> {
  readonly uri: string;
  /** On the entries of a baseline. */
  readonly hints?: readonly Diagnostic[];
}

/** A `quick` look leaves the findings that need the whole project as they were. */
export type Depth = 'quick' | 'full';

const NOTHING: Converted = { findings: [], diagnostics: [] };

/** Knows what the client shows for each file, and sends only what is new. */
export class Publisher {
  /** By `files.key`. A closed file with no findings has no entry. */
  private readonly shown = new Map<string, Shown>();

  constructor(private readonly context: ServerContext) {}

  /** Answers a new version of an open file, even if its findings are the same. */
  answer(path: string, project: Project, depth: Depth): void {
    this.show(path, this.judge(path, project, depth), true);
  }

  /** Returns the file's findings. */
  refresh(path: string, project: Project, depth: Depth): Finding[] {
    const next = this.judge(path, project, depth);
    this.show(path, next, false);
    return [...next.file.findings, ...next.project.findings];
  }

  clearAllBut(paths: readonly string[]): void {
    const kept = new Set(paths.map((path) => this.context.files.key(path)));
    for (const [key, { uri }] of this.shown) {
      if (kept.has(key)) continue;
      this.shown.delete(key);
      void this.context.connection.sendDiagnostics({ uri, diagnostics: [] });
    }
  }

  private judge(path: string, project: Project, depth: Depth): Shown {
    const { context } = this;
    const { files } = project;
    const uri = context.uriOf(path);
    // A tab can outlive its file, or come before it.
    if (!files.exists(path) && !files.isLink(path)) return { uri, file: NOTHING, project: NOTHING };
    const before = this.shown.get(files.key(path));
    const convert = (scope: RuleScope): Converted => {
      const findings = newFindingsOf(project, path, scope);
      if (findings === before?.[scope].findings) return before[scope];
      return {
        findings,
        diagnostics: findings.map((each) => toDiagnostic(context, each, files)),
      };
    };
    const file = convert('file');
    if (depth === 'quick') return { project: NOTHING, ...before, uri, file };
    const hints = unusedEntriesOf(project, path).map((each) => toHint(context, each, files));
    return { uri, file, project: convert('project'), hints };
  }

  private show(path: string, next: Shown, isAwaited: boolean): void {
    const { connection, files, openUris } = this.context;
    const key = files.key(path);
    const before = this.shown.get(key);
    const diagnostics = diagnosticsOf(next);
    if (diagnostics.length > 0 || openUris.has(key)) this.shown.set(key, next);
    else this.shown.delete(key);
    if (!isAwaited && sameJson(diagnosticsOf(before), diagnostics)) return;
    const version = this.context.versionOf(path) ?? undefined;
    void connection.sendDiagnostics({ uri: next.uri, version, diagnostics });
  }
}

function diagnosticsOf(shown: Shown | undefined): Diagnostic[] {
  return shown
    ? [...shown.file.diagnostics, ...shown.project.diagnostics, ...(shown.hints ?? [])]
    : [];
}
