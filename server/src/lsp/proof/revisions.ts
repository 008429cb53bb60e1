import { diffSince, diffView, Project, ProofError, Workspace } from '../../analysis';
import { Files } from '../../files/files';
import type { RevisionOutcome } from '../../protocol';
import type { ServerContext } from '../context';

const USUAL_REF = 'HEAD';

/** Each project's saved files against the revision that was last asked for. */
export class Revisions {
  /** Both by the project's root. */
  private readonly refs = new Map<string, string>();
  private readonly outcomes = new Map<string, RevisionOutcome>();

  constructor(private readonly context: ServerContext) {
    context.onDidChange(({ kind }) => kind !== 'edit' && this.outcomes.clear());
  }

  choose({ root }: Project, ref: string): void {
    this.refs.set(root, ref);
    this.context.announce({ kind: 'settings', paths: [] });
  }

  outcome({ root }: Project): RevisionOutcome {
    const outcome = this.outcomes.get(root) ?? this.compare(root, this.refs.get(root) ?? USUAL_REF);
    this.outcomes.set(root, outcome);
    return outcome;
  }

  private compare(root: string, ref: string): RevisionOutcome {
    // A door of its own leaves out the buffers, and leaves nothing behind in the server's cache.
    const { files, workspace } = this.context;
    const project = new Project(new Workspace(new Files(files.disk), workspace.settings), root);
    try {
      return { ref, reports: [diffView(project, diffSince(project, ref))] };
    } catch (error) {
      if (!(error instanceof ProofError)) throw error;
      return { ref, reports: [], problem: error.message };
    }
  }
}
