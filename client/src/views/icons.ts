import * as vscode from 'vscode';
import { statusIcon } from './status-icons';

export function iconOf(reach: Parameters<typeof statusIcon>[0]): vscode.ThemeIcon {
  const [name, colour] = statusIcon(reach);
  return new vscode.ThemeIcon(name, colour ? new vscode.ThemeColor(colour) : undefined);
}
