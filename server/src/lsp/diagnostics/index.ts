import type { CancellationToken, WorkDoneProgressReporter } from 'vscode-languageserver';
import { projectOf, type Workspace } from '../../engine';
import { t } from '../../i18n';
import { COMMANDS, type CheckSummary } from '../../protocol';
import type { Change, ServerContext } from '../context';
import { inPauses } from '../in-pauses';
import { judgedFilesOf, workspaceFilesOf } from './judged';
import { Publisher, type Depth } from './publisher';
import { acceptedIn, remarksOn } from './summary';

/** Other files wait for a pause in the typing. */
const PAUSE_MS = 200;
/** Work that takes longer shows its progress. */
const LONG_WORK_MS = 500;
const PROGRESS_STEPS = 50;

export function diagnostics(context: ServerContext): void {
  const scheduler = new Scheduler(context);
  context.onDidChange((change) => scheduler.take(change));
  context.connection.onDidChangeConfiguration(({ settings }) =>
    scheduler.runOnSave(settings?.preamble?.run === 'onSave'),
  );
  context.commands.set(COMMANDS.checkAll, (_, token, progress) =>
    scheduler.checkAll(token, progress),
  );
}

/** Decides which files are judged, and when. */
class Scheduler {
  private readonly publisher: Publisher;
  /** Open files whose new text has no answer yet. */
  private readonly waiting = new Map<string, Depth>();
  private readonly pause = setTimeout(() => void this.settle(), PAUSE_MS).unref();
  private changes = 0;
  private isOnSave = false;
  private coversClosedFiles: boolean;

  constructor(private readonly context: ServerContext) {
    this.publisher = new Publisher(context);
    this.coversClosedFiles = context.client.initializationOptions?.checkAll === true;
  }

  /** The files that are judged. */
  private get workspace(): Workspace {
    return this.isOnSave ? this.context.saved : this.context.workspace;
  }

  take({ kind, paths }: Change): void {
    this.changes++;
    const isAwaited = kind !== 'disk' && !(kind === 'edit' && this.isOnSave);
    for (const path of isAwaited ? paths : []) {
      if (kind === 'close') this.waiting.delete(path);
      else this.expect(path, kind === 'edit' ? 'quick' : 'full');
    }
    this.pause.refresh();
  }

  runOnSave(isOnSave: boolean): void {
    this.isOnSave = isOnSave;
    this.changes++;
    this.pause.refresh();
  }

  /** From here on, closed files are kept up to date too. */
  async checkAll(
    token: CancellationToken,
    progress: WorkDoneProgressReporter,
  ): Promise<CheckSummary | null> {
    this.coversClosedFiles = true;
    this.changes++;
    progress.begin(t('Checking the workspace'), 0, undefined, true);
    const isWanted = (): boolean => !token.isCancellationRequested;
    const summary = await inPauses(this.check(progress), isWanted);
    progress.done();
    this.coversClosedFiles = !!summary;
    this.pause.refresh();
    return summary;
  }

  private expect(path: string, depth: Depth): void {
    // Edits that queued up behind a slow answer get one answer between them.
    if (this.waiting.size === 0) setImmediate(() => this.answer());
    this.waiting.set(path, depth);
  }

  private answer(): void {
    for (const [path, depth] of this.waiting) {
      this.waiting.delete(path);
      this.publisher.answer(path, projectOf(this.workspace, path), depth);
    }
    this.pause.refresh();
  }

  private async settle(): Promise<void> {
    const { changes } = this;
    const isCurrent = (): boolean => this.changes === changes;
    let progress: Promise<WorkDoneProgressReporter> | undefined;
    const timer = setTimeout(() => (progress = this.showProgress()), LONG_WORK_MS);
    try {
      await inPauses(this.refreshAll('quick'), isCurrent);
      await inPauses(this.refreshAll('full'), isCurrent);
    } finally {
      clearTimeout(timer);
      (await progress)?.done();
    }
  }

  private async showProgress(): Promise<WorkDoneProgressReporter> {
    const progress = await this.context.connection.window.createWorkDoneProgress();
    progress.begin(t('Checking the workspace'));
    return progress;
  }

  private *refreshAll(depth: Depth): Generator<void, void> {
    const judged = judgedFilesOf(this.workspace, this.context.openPaths, this.coversClosedFiles);
    this.publisher.clearAllBut(judged.map(([path]) => path));
    for (const [path, project] of judged) {
      yield;
      this.publisher.refresh(path, project, depth);
    }
  }

  private *check(progress: WorkDoneProgressReporter): Generator<void, CheckSummary> {
    const judged = workspaceFilesOf(this.workspace);
    const files = judged.length;
    const counts = { error: 0, warning: 0, info: 0 };
    let accepted = 0;
    for (const [index, [path, project]] of judged.entries()) {
      if (index % Math.ceil(files / PROGRESS_STEPS) === 0) {
        progress.report(Math.floor((100 * index) / files), t('{0} of {1} files', index, files));
      }
      yield;
      for (const { severity } of this.publisher.refresh(path, project, 'full')) counts[severity]++;
      accepted += acceptedIn(project, path);
    }
    const { error: errors, warning: warnings, info: infos } = counts;
    return {
      files,
      errors,
      warnings,
      infos,
      accepted,
      ...remarksOn(this.workspace, new Map(judged)),
    };
  }
}
