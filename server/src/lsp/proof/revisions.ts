import { filesUnder, Project, Workspace } from '../../engine';
import { diffSince } from '../../features/diff';
import { revisionOf } from '../../features/diff/revision';
import { diffView, withUnsaved } from '../../features/diff/view';
import { ProofError } from '../../features/shared/proof-error';
import { Files } from '../../files/files';
import {
  REVISIONS_CHOSEN,
  type ChosenRevisions,
  type Outcome,
  type ReportView,
} from '../../protocol';
import type { ServerContext } from '../context';

const USUAL_REF = 'HEAD';

/** Each project's saved files against the revision that was last asked for. */
export class Revisions {
  private refs: ChosenRevisions;
  /** By the project's root and the commit. */
  private readonly reports = new Map<string, ReportView>();

  constructor(private readonly context: ServerContext) {
    this.refs = context.client.initializationOptions?.revisions ?? {};
    context.onDidChange(({ kind }) => kind !== 'edit' && this.reports.clear());
  }

  chosen({ root }: Project): string | undefined {
    return this.refs[root];
  }

  choose({ root }: Project, ref: string): void {
    if (this.refs[root] === ref) return;
    this.refs = { ...this.refs, [root]: ref };

    void this.context.connection.sendNotification(REVISIONS_CHOSEN, this.refs);
    this.context.announce({ kind: 'settings', paths: [] });
  }

  outcome(project: Project): Outcome & { ref: string } {
    const ref = this.chosen(project) ?? USUAL_REF;
    try {
      const key = `${project.root}\n${revisionOf(project, ref).commit}`;
      const report = this.reports.get(key) ?? this.compare(project.root, ref);
      this.reports.set(key, report);
      return { ref, reports: [withUnsaved(project, report, this.context.tabs.unsavedPaths())] };
    } catch (error) {
      if (!(error instanceof ProofError)) throw error;
      return { ref, reports: [], problem: error.message };
    }
  }

  private compare(root: string, ref: string): ReportView {
    const { files, workspace } = this.context;
    // Only what the server has read is watched, and a change to it must end this report.
    filesUnder(workspace, [root]);
    // A door of its own leaves out the buffers, and leaves nothing behind in the server's cache.
    const project = new Project(new Workspace(new Files(files.disk), workspace.settings), root);
    return diffView(project, diffSince(project, ref));
  }
}
