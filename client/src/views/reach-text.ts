import * as vscode from 'vscode';
import { plainText, type FileView } from '../../../server/src/protocol';

/** A plain string and not Markdown, since reasons quote users' text. */
export function tooltipOf({ label, reach, unchecked }: FileView): string {
  const lines = reach.map(({ title, statusLabel, reason }) =>
    vscode.l10n.t('{0}: {1}. {2}', title, statusLabel, plainText(reason)),
  );
  return [label, ...lines, ...(unchecked ? [plainText(unchecked)] : [])].join('\n');
}
