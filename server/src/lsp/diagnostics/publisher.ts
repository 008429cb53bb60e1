import type { Diagnostic } from 'vscode-languageserver';
import { glanceAt, projectOf, type Project, type Workspace } from '../../engine';
import { newFindingsOf } from '../../features/check/baseline';
import type { Tier } from '../../features/check/findings';
import { sameJson } from '../../files/files';
import type { Finding } from '../../model/finding';
import type { ServerContext } from '../context';
import { toDiagnostic } from './diagnostic';

interface Converted {
  readonly findings: readonly Finding[];
  readonly diagnostics: readonly Diagnostic[];
}

interface Shown extends Record<Tier, Converted> {
  readonly uri: string;
}

/** A `quick` look leaves the findings that need the whole catalog as they were. */
export type Depth = 'quick' | 'full';

const NOTHING: Converted = { findings: [], diagnostics: [] };

/** Knows what the client shows for each file, and sends only what is new. */
export class Publisher {
  slowestCatalogMs = 0;
  /** By `files.key`. A closed file with no findings has no entry. */
  private readonly shown = new Map<string, Shown>();
  /** The roots that have been walked to the end. Until then, an answer does not wait for that. */
  private readonly walked = new Set<string>();

  constructor(private readonly context: ServerContext) {}

  /** Answers a new version of an open file, even if its findings are the same. */
  answer(path: string, workspace: Workspace, depth: Depth, witnesses?: readonly string[]): void {
    const whole = projectOf(workspace, path);
    const project = this.walked.has(whole.root) ? whole : glanceAt(workspace, path);
    const seen = witnesses ? project.seenFrom(witnesses) : project;
    this.show(path, this.judge(path, seen, depth), true);
  }

  /** Returns the file's findings. */
  refresh(path: string, project: Project, depth: Depth): Finding[] {
    const next = this.judge(path, project, depth);
    this.walked.add(project.root);
    this.show(path, next, false);
    return [...next.file.findings, ...next.wholeCatalog.findings];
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
    if (!files.exists(path) && !files.isLink(path))
      return { uri, file: NOTHING, wholeCatalog: NOTHING };
    const before = this.shown.get(files.key(path));
    const convert = (tier: Tier): Converted => {
      const findings = newFindingsOf(project, path, tier);
      if (findings === before?.[tier].findings) return before[tier];
      return {
        findings,
        diagnostics: findings.map((each) => toDiagnostic(context, each, files)),
      };
    };
    const file = convert('file');
    const started = performance.now();
    const wholeCatalog =
      depth === 'quick' ? (before?.wholeCatalog ?? NOTHING) : convert('wholeCatalog');
    this.slowestCatalogMs = Math.max(this.slowestCatalogMs, performance.now() - started);
    return { uri, file, wholeCatalog };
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
  return shown ? [...shown.file.diagnostics, ...shown.wholeCatalog.diagnostics] : [];
}
