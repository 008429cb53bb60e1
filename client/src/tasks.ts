import * as vscode from 'vscode';
import type { ClientContext } from './context';

interface Definition extends vscode.TaskDefinition {
  readonly watch?: boolean;
}

/** `preamble check` as a task, run by the editor's own Node so that nothing has to be installed. */
export function tasks({ extension }: ClientContext): void {
  const cli = extension.asAbsolutePath('dist/cli.js');

  function taskOf(definition: Definition, scope: vscode.Task['scope']): vscode.Task {
    const { watch = false } = definition;
    const args = [cli, 'check', '--format', 'compact', ...(watch ? ['--watch'] : [])];
    const task = new vscode.Task(
      definition,
      scope ?? vscode.TaskScope.Workspace,
      watch ? 'watch' : 'check',
      'preamble',
      new vscode.ProcessExecution(process.execPath, args, { env: { ELECTRON_RUN_AS_NODE: '1' } }),
      watch ? '$preamble-watch' : '$preamble',
    );
    task.isBackground = watch;
    return task;
  }

  extension.subscriptions.push(
    vscode.tasks.registerTaskProvider('preamble', {
      provideTasks: () =>
        (vscode.workspace.workspaceFolders ?? []).flatMap((folder) => [
          taskOf({ type: 'preamble' }, folder),
          taskOf({ type: 'preamble', watch: true }, folder),
        ]),
      resolveTask: ({ definition, scope }) => taskOf(definition, scope),
    }),
  );
}
