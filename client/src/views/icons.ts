import * as vscode from 'vscode';
import type { FileView, Status } from '../../../server/src/protocol';

const WARNING = 'problemsWarningIcon.foreground';

/** Each status has a shape of its own, so that none is told by colour alone. */
const ICONS: Record<Status, readonly [name: string, colour?: string]> = {
  loaded: ['check', 'charts.green'],
  truncated: ['warning', WARNING],
  omitted: ['exclude', WARNING],
  overridden: ['arrow-swap', WARNING],
  duplicate: ['copy'],
  dropped: ['error', 'list.errorForeground'],
  disabled: ['circle-slash'],
  'on-demand': ['history'],
  unseen: ['eye-closed'],
  'not-modelled': ['question'],
};

export function iconOf({
  status,
  isFailure,
}: Pick<FileView, 'status' | 'isFailure'>): vscode.ThemeIcon {
  // A file that is unseen by mistake must not look like one that is simply another harness's.
  const [name, colour] = isFailure && status === 'unseen' ? ['warning', WARNING] : ICONS[status];
  return new vscode.ThemeIcon(name, colour ? new vscode.ThemeColor(colour) : undefined);
}
