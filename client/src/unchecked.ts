import * as vscode from 'vscode';
import { plainText } from '../../server/src/protocol';

/** A notification would make a link of `[text](target)` in a file's name. */
export function showUnchecked(line: string): void {
  void vscode.window.showWarningMessage(plainText(line).replaceAll('](', ']\u2060('));
}
