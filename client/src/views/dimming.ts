import * as vscode from 'vscode';
import { plainText, type Setup, type Unsent } from '../../../server/src/protocol';
import { pathOf, rangeOf } from '../panel/editors';
import { scheduled } from '../panel/schedule';
import type { Server } from '../panel/server';

const PAUSE_MS = 200;
const SETTING = 'preamble.dimUnsentText';

/** Dims what the model never gets: in the panel's set-up while it is open, else what is cut. */
export function dimUnsentText(
  server: Server,
  shownSetup: () => Setup | undefined,
  onDidChangeSetup: vscode.Event<void>,
): vscode.Disposable {
  const warning = new vscode.ThemeColor('editorWarning.foreground');
  const dimmed = vscode.window.createTextEditorDecorationType({
    opacity: '0.5',
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });
  const cut = vscode.window.createTextEditorDecorationType({
    borderColor: warning,
    borderStyle: 'solid',
    borderWidth: '0 0 0 2px',
    overviewRulerColor: warning,
    overviewRulerLane: vscode.OverviewRulerLane.Full,
  });

  // The editor wraps a line around a hint. A decoration's own text would push the line out of view.
  const hints = new WeakMap<vscode.TextDocument, vscode.InlayHint[]>();
  const hintChanges = new vscode.EventEmitter<void>();

  async function decorate(editor: vscode.TextEditor): Promise<void> {
    const path = pathOf(editor);
    if (path === undefined) return;
    const isOn = server.isRunning && vscode.workspace.getConfiguration().get<boolean>(SETTING);
    const unsent = isOn ? await server.ask('preamble/unsent', { path, setup: shownSetup() }) : [];
    editor.setDecorations(dimmed, unsent.map(dimming));
    const marks = unsent.flatMap(cutMark);
    editor.setDecorations(
      cut,
      marks.map(({ position }) => new vscode.Range(position, position.translate(0, 1))),
    );
    const hadMarks = !!hints.get(editor.document)?.length;
    hints.set(editor.document, marks);
    if (hadMarks || marks.length > 0) hintChanges.fire();
  }

  const refresh = scheduled(
    async () => void (await Promise.all(vscode.window.visibleTextEditors.map(decorate))),
    (error) => server.log(error),
  );
  return vscode.Disposable.from(
    dimmed,
    cut,
    vscode.languages.registerInlayHintsProvider(
      { scheme: 'file' },
      {
        onDidChangeInlayHints: hintChanges.event,
        provideInlayHints: (document, range) =>
          hints.get(document)?.filter(({ position }) => range.contains(position)),
      },
    ),
    server.onDidChange(() => refresh(PAUSE_MS)),
    onDidChangeSetup(() => refresh()),
    vscode.window.onDidChangeVisibleTextEditors(() => refresh()),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration(SETTING)) refresh();
    }),
  );
}

function dimming(unsent: Unsent): vscode.DecorationOptions {
  const hoverMessage = new vscode.MarkdownString().appendText(
    vscode.l10n.t('The model does not get this text. {0}', plainText(unsent.reason)),
  );
  return { range: rangeOf(unsent), hoverMessage };
}

function cutMark({ start, label }: Unsent): vscode.InlayHint[] {
  if (!label) return [];
  const hint = new vscode.InlayHint(new vscode.Position(start.line, start.character), `✂ ${label}`);
  hint.paddingLeft = hint.paddingRight = true;
  return [hint];
}
