// Code actions for a client that has no `codeActionLiteralSupport`, and takes only commands.
import type { CodeAction, Command } from 'vscode-languageserver';
import { COMMANDS } from '../../protocol';
import type { Document, ServerContext } from '../context';

export function asClientTakes(
  context: ServerContext,
  { uri, path }: Document,
  actions: CodeAction[],
): (CodeAction | Command)[] {
  if (context.client.capabilities.textDocument?.codeAction?.codeActionLiteralSupport)
    return actions;
  // The action's own fields stay, for a client that reads them without saying so.
  return actions.map((action) => ({
    ...action,
    command: COMMANDS.applyFix,
    arguments: [
      uri,
      context.versionOf(path),
      { title: action.title, edit: action.edit, command: action.command },
    ],
  }));
}

export function applyingFixes(context: ServerContext): void {
  context.commands.set(COMMANDS.applyFix, async ([uri, version, action], ...rest) => {
    const { title, edit, command } = action as CodeAction;
    const isCurrent = (context.documents.get(String(uri))?.version ?? null) === version;
    if (edit) {
      if (!isCurrent) return;
      const { applied } = await context.connection.workspace.applyEdit({ label: title, edit });
      if (!applied) return;
    }
    if (command) await context.commands.get(command.command)?.(command.arguments ?? [], ...rest);
  });
}
