import * as vscode from 'vscode';
import type { PreviewHeader } from '../../../server/src/protocol';
import type { Choices, Wish } from './choices';
import { openPlace, pathOf } from './editors';
import { copyChannel, exportPrompt } from './export';
import type { ToHost, ToPage } from './messages';
import { pageOf } from './page';
import { applyQuickFix } from './quick-fix';
import { scheduled } from './schedule';
import { showFailure, type Server } from './server';

/** Counting waits for a pause in the typing, so that it never holds up a keystroke. */
const COUNTING_PAUSE_MS = 250;

/** The host of the preview's page: it keeps the page in step with the server and the editor. */
export class Panel {
  header?: PreviewHeader;
  private readonly setupChanges = new vscode.EventEmitter<void>();
  readonly onDidChangeSetup = this.setupChanges.event;
  private readonly bodies = new Set<string>();
  private isReady = false;
  private revision?: string;
  /** The file for which tokens were last counted. */
  private counted?: string;
  private wanted?: Wish;
  private stepToPick?: string;
  /** Sent once the page is there, and has what they are about. */
  private readonly waiting: ToPage[] = [];
  private cursor?: { editor: vscode.TextEditor; version: number; reveal: boolean };
  private readonly refresh = scheduled(
    () => this.update(),
    (error) => this.post({ type: 'trouble', message: (error as Error).message }),
  );
  private readonly count = scheduled(
    () => this.updateTokens(),
    (error) => this.server.log(error),
  );

  constructor(
    readonly view: vscode.WebviewPanel,
    private readonly server: Server,
    private readonly choices: Choices,
    extensionUri: vscode.Uri,
  ) {
    const dist = vscode.Uri.joinPath(extensionUri, 'dist');
    view.webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [dist] };
    view.webview.html = pageOf(view.webview, dist);
    const listeners = vscode.Disposable.from(
      view.webview.onDidReceiveMessage((message: ToHost) =>
        this.receive(message).catch(showFailure),
      ),
      view.onDidChangeViewState(() => this.refresh()),
      server.onDidChange(() => {
        const { outage } = server;
        if (outage) this.post({ type: 'trouble', message: outage });
        else this.refresh();
      }),
      vscode.window.onDidChangeActiveTextEditor((editor) => this.follow(editor)),
      vscode.window.onDidChangeTextEditorSelection((event) => this.trackCursor(event)),
    );
    view.onDidDispose(() => {
      this.isReady = false;
      listeners.dispose();
    });
    this.follow(vscode.window.activeTextEditor);
  }

  /** Shows a file or folder, even if the panel is pinned. A tab is asked for its project. */
  show(path: string | undefined, tab?: string): void {
    if (path !== undefined) this.wanted = { path, isAsked: true, wantsProject: tab !== undefined };
    if (tab) this.waiting.push({ type: 'tab', id: tab });
    this.refresh();
  }

  showAfterReading(path: string): void {
    this.wanted = { path, isAsked: true, wantsProject: true };
    this.stepToPick = path;
    this.refresh();
  }

  showExportFields(): void {
    this.view.reveal();
    this.waiting.push({ type: 'exportForm', isOpen: true });
    this.refresh();
  }

  togglePin(): void {
    this.choices.isPinned = !this.choices.isPinned;
    this.follow(this.cursor?.editor);
    this.refresh();
  }

  private follow(editor: vscode.TextEditor | undefined): void {
    const path = pathOf(editor);
    if (!editor || path === undefined) return;
    // Coming back from the panel to the same editor is no reason to scroll.
    const reveal = editor.document !== this.cursor?.editor.document;
    this.cursor = { editor, version: editor.document.version, reveal };
    if (
      !this.choices.isPinned &&
      !this.wanted?.isAsked &&
      (reveal || path !== this.choices.setup?.path)
    ) {
      this.wanted = { path, isAsked: false };
    }
    this.refresh();
  }

  private trackCursor({ textEditor: editor, kind }: vscode.TextEditorSelectionChangeEvent): void {
    if (editor !== vscode.window.activeTextEditor || pathOf(editor) === undefined) return;
    const { version } = editor.document;
    const { Mouse, Command } = vscode.TextEditorSelectionChangeKind;
    // Typing moves the cursor too, but must leave the panel where the user has scrolled it.
    const isMove = kind === Mouse || kind === Command || version === this.cursor?.version;
    this.cursor = { editor, version, reveal: isMove };
    if (isMove) this.refresh();
  }

  private async update(): Promise<void> {
    if (!this.isReady || !this.view.visible) return;
    await this.settleSetup();
    const { setup, isPinned, exportFields } = this.choices;
    if (!setup) return this.post({ type: 'empty' });

    const since = this.revision;
    const params = { setup, bodies: [...this.bodies], since };
    const update = await this.server.ask('preamble/preview', params);
    // The page was loaded anew meanwhile, and has nothing to lay an update over.
    if (since !== this.revision || !this.isReady) return;
    this.post({ type: 'preview', update, setup, exportFields });
    for (const message of this.waiting.splice(0)) this.post(message);
    const isSame = update.header.label === this.header?.label && setup.path === this.counted;
    this.count(isSame ? COUNTING_PAUSE_MS : 0);
    this.counted = setup.path;
    ({ revision: this.revision, header: this.header } = update);
    const title = vscode.l10n.t('Prompt: {0}', update.header.label);
    this.view.title = isPinned ? `[${title}]` : title;
    await this.updateCursor();
  }

  private async settleSetup(): Promise<void> {
    await this.choices.upgrade();
    const { wanted } = this;
    if (!wanted) return;
    const setup = await this.choices.setupFor(wanted);
    // The user has picked something else meanwhile.
    if (this.wanted !== wanted) return;
    this.wanted = undefined;
    if (!setup) return;
    this.choices.show(setup, wanted.mustShow);
    this.setupChanges.fire();
    const step = this.stepToPick;
    this.stepToPick = undefined;
    if (step === undefined) return;
    this.wanted = this.choices.pick({ step });
    await this.settleSetup();
  }

  private async updateCursor(): Promise<void> {
    const { cursor } = this;
    const path = pathOf(cursor?.editor);
    if (!cursor || path === undefined) return;
    const { line, character } = cursor.editor.selection.active;
    const spot = await this.server.ask('preamble/spotOf', { path, position: { line, character } });
    this.post({ type: 'cursor', spot, reveal: cursor.reveal });
    cursor.reveal = false;
  }

  private async updateTokens(): Promise<void> {
    const tokens = await this.server.ask('preamble/tokens', {});
    if (tokens) this.post({ type: 'tokens', tokens });
  }

  private async receive(message: ToHost): Promise<void> {
    const { server, choices, view } = this;
    const { setup } = choices;
    switch (message.type) {
      case 'ready':
        this.isReady = true;
        this.revision = this.header = undefined;
        return this.refresh();
      case 'change':
        this.wanted = choices.pick(message.change);
        return this.refresh();
      case 'showFile':
        this.wanted = setup && { path: setup.path, isAsked: true, mustShow: true };
        return this.refresh();
      case 'exportFields':
        choices.exportFields = message.fields;
        return this.refresh();
      case 'variable':
        choices.setVariable(message.name, message.value);
        this.setupChanges.fire();
        return this.refresh();
      case 'resetVariables':
        choices.setVariables({});
        this.setupChanges.fire();
        return this.refresh();
      case 'body':
        this.bodies[message.isOpen ? 'add' : 'delete'](message.key);
        return this.refresh();
      case 'open':
        return openPlace(message.place, view.viewColumn);
      case 'fix':
        await openPlace(message.fix.place, view.viewColumn);
        return applyQuickFix(message.fix);
      case 'openSpot': {
        const place = await server.ask('preamble/sourceOf', message.spot);
        return place ? openPlace(place, view.viewColumn) : undefined;
      }
      case 'copy':
        return setup && copyChannel(server, setup, message.channel);
      case 'ask':
        return server.ask(message.method, message.params as never).then(
          (result) => this.post({ type: 'answer', id: message.id, result }),
          (error: Error) => this.post({ type: 'answer', id: message.id, error: error.message }),
        );
      case 'export':
        choices.exportFields = message.fields;
        this.refresh();
        // The form has shown the notes already.
        return void (await exportPrompt(server, choices));
      case 'chooseAgents':
        return vscode.commands.executeCommand(
          'preamble.chooseAgents',
          setup && vscode.Uri.file(setup.path),
        );
      case 'restart':
        return vscode.commands.executeCommand('preamble.restart');
      case 'showOutput':
        return vscode.commands.executeCommand('preamble.showOutput');
      case 'openFile':
        return vscode.commands.executeCommand('workbench.action.quickOpen');
    }
  }

  private post(message: ToPage): void {
    if (this.isReady) void this.view.webview.postMessage(message);
  }
}
