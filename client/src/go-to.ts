import * as vscode from 'vscode';
import type { LanguageClient, Location } from 'vscode-languageclient/node';
import { COMMANDS } from '../../server/src/protocol';

/** The server can only open one target of a lens. VS Code can offer them all. */
export function peekAtTargets(
  { protocol2CodeConverter: convert }: LanguageClient,
  command: string,
  args: unknown[],
): Thenable<unknown> | undefined {
  if (command !== COMMANDS.goTo) return undefined;
  const [from, to] = args as [Location, Location[]];
  const { uri, range } = convert.asLocation(from);
  const targets = to.map((target) => convert.asLocation(target));
  return goToLocations(uri, range.start, targets);
}

/** Opens one target, and offers several in a peek view. */
export function goToLocations(
  uri: vscode.Uri,
  from: vscode.Position,
  targets: vscode.Location[],
): Thenable<unknown> {
  return vscode.commands.executeCommand('editor.action.goToLocations', uri, from, targets, 'peek');
}
