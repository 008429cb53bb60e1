import * as vscode from 'vscode';
import type { PreviewHeader, Setup } from '../../../server/src/protocol';
import { STAYS_OPEN } from '../questions';
import type { Choices } from './choices';
import { plain } from './editors';
import { scheduled } from './schedule';
import type { Server } from './server';

const SCHEME = 'preamble-prompt';
const PAUSE_MS = 300;

/** Serves assembled prompts as read-only documents, which follow the files like the panel does. */
export function servePrompts(server: Server): vscode.Disposable {
  const changes = new vscode.EventEmitter<vscode.Uri>();
  const refresh = scheduled(
    async () => {
      for (const { uri } of vscode.workspace.textDocuments) {
        if (uri.scheme === SCHEME) changes.fire(uri);
      }
    },
    (error) => server.log(error),
  );
  return vscode.Disposable.from(
    server.onDidChange(() => refresh(PAUSE_MS)),
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      onDidChange: changes.event,
      async provideTextDocumentContent({ query }) {
        const setup = JSON.parse(query) as Setup;
        // A failure takes the place of the text, which would else stay as if it still held.
        return server.ask('preamble/compared', { setup }).catch(({ message }: Error) => message);
      },
    }),
  );
}

/** Compares what the panel shows with any other choice of one of its pickers. */
export async function compare(choices: Choices, header: PreviewHeader): Promise<void> {
  const { setup } = choices;
  // A prompt file is compared with its other scopes before it is compared with a harness.
  const pickers = setup?.options.file ? header.pickers.toReversed() : header.pickers;
  const items = pickers.flatMap(({ label, choices: all, selected }) => [
    { label, kind: vscode.QuickPickItemKind.Separator },
    ...all
      .filter((_, index) => index !== selected)
      .map((choice) => ({ label: plain(choice.label), choice, current: all[selected] })),
  ]);
  const picked = await vscode.window.showQuickPick(items, {
    placeHolder: vscode.l10n.t('Compare {0} with…', header.label),
    ...STAYS_OPEN,
  });
  if (!setup || !picked || !('choice' in picked)) return;
  const other = await choices.variant(picked.choice.change);
  if (!other) return;
  const [left, right] = [picked.current?.label ?? header.title, picked.choice.label];
  await vscode.commands.executeCommand(
    'vscode.diff',
    uriOf(setup, left),
    uriOf(other, right),
    `${left} ↔ ${right}`,
  );
}

function uriOf(setup: Setup, label: string): vscode.Uri {
  return vscode.Uri.from({
    scheme: SCHEME,
    // The editor wraps the lines of Markdown.
    path: `/${label.replaceAll('/', ' ')}.md`,
    query: JSON.stringify(setup),
  });
}
