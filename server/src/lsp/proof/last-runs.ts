import type { CodeLens } from 'vscode-languageserver';
import { recordOf, type Project } from '../../engine';
import { ProofError } from '../../features/shared/proof-error';
import {
  lastLogs,
  loggedTextsFor,
  LogLibrary,
  runReports,
  usageOf,
  useLabel,
  type LastLogs,
  type Usage,
} from '../../features/verify';
import { sameJson } from '../../files/files';
import type { LoggedTexts, ProjectOutcome, Setup } from '../../protocol';
import type { Document, ServerContext } from '../context';

const RECENT_RUNS = 20;

interface Known {
  readonly recent?: LastLogs;
  readonly problem?: string;
}

function isSame(known: Known, earlier: Known | undefined): boolean {
  const gist = ({ recent, problem }: Known): unknown => [
    problem,
    recent?.faults,
    recent?.doubtful,
    recent?.logs.map(({ path, size, transcript }) => [path, size, transcript.loads.length]),
  ];
  return !!earlier && sameJson(gist(known), gist(earlier));
}

/** The logs that the client has asked for. Nothing here reads a project's before that. */
export class LastRuns {
  private library = new LogLibrary();
  /** All by the project's root. */
  private readonly known = new Map<string, Known>();
  private readonly usages = new Map<string, Usage>();
  private readonly reading = new Set<string>();

  constructor(private readonly context: ServerContext) {
    // Counting costs as much as the catalog is long, so it waits for a save.
    context.onDidChange(({ kind }) => kind !== 'edit' && this.usages.clear());
  }

  async read(project: Project): Promise<ProjectOutcome | null> {
    const { library } = this;
    const keep = (known: Known): void => {
      if (library !== this.library || isSame(known, this.known.get(project.root))) return;
      this.known.set(project.root, known);
      this.announce();
    };
    this.reading.add(project.root);
    try {
      keep({ recent: await lastLogs(library, project, RECENT_RUNS) });
    } catch (error) {
      if (!(error instanceof ProofError)) throw error;
      keep({ problem: error.message });
    } finally {
      this.reading.delete(project.root);
    }
    return this.report(project);
  }

  /** Another run may have ended since the logs were read. Only those that have changed are read again. */
  async current(project: Project): Promise<ProjectOutcome | null> {
    const { root } = project;
    const isDue = this.known.has(root) && !this.reading.has(root);
    return isDue ? this.read(project) : this.report(project);
  }

  forget(): void {
    this.library = new LogLibrary();
    this.known.clear();
    this.announce();
  }

  private report(project: Project): ProjectOutcome | null {
    const known = this.known.get(project.root);
    if (!known) return null;
    const { recent, problem = recent?.newestFault } = known;
    const reports = recent && !problem ? runReports(project, recent, this.usageOf(project)) : [];
    return { project: project.workspace.nameOf(project.root), reports, problem };
  }

  loggedTexts(setup: Setup): LoggedTexts | undefined {
    const project = this.context.projectOf(setup.path);
    const logs = this.known.get(project.root)?.recent?.logs ?? [];
    return loggedTextsFor(project, logs, setup);
  }

  lenses({ project, path, file, uri }: Document): CodeLens[] {
    const usage =
      this.known.has(project.root) &&
      recordOf(project, path).form === 'listed' &&
      this.usageOf(project);
    const title = usage && useLabel(project, usage, path);
    if (!title) return [];
    const command = { title, command: 'preamble.verifyLastRun', arguments: [uri] };
    return [{ range: this.context.rangeOf(file.firstLine()), command }];
  }

  private usageOf(project: Project): Usage | undefined {
    const recent = this.known.get(project.root)?.recent;
    if (!recent || recent.newestFault) return undefined;
    const usage = this.usages.get(project.root) ?? usageOf(project, recent);
    this.usages.set(project.root, usage);
    return usage;
  }

  /** No file has changed, but the lenses and the panel have to ask again. */
  private announce(): void {
    this.context.announce({ kind: 'settings', paths: [] });
  }
}
