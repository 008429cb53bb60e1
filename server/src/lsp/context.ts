import {
  Emitter,
  type CancellationToken,
  type CodeLens,
  type Connection,
  type InitializeParams,
  type Location as LspLocation,
  type LocationLink,
  type Position,
  type Range as LspRange,
  type ServerCapabilities,
  type TextDocuments,
  type WorkDoneProgressReporter,
} from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { projectOf, Workspace, type Project, type WorkspaceSettings } from '../engine';
import type { Files } from '../files/files';
import * as paths from '../files/paths';
import type { Location, SourceFile } from '../files/source-file';
import type { Method, ParamsOf, ResultOf } from '../protocol';
import { Tabs } from './tabs';

/** A readable file, open or not, with the project that judges it. */
export interface Document {
  readonly uri: string;
  readonly path: string;
  readonly file: SourceFile;
  readonly project: Project;
}

export interface Change {
  /** `settings` is a change of the open folders, and names no path. */
  readonly kind: 'open' | 'edit' | 'save' | 'close' | 'disk' | 'settings';
  readonly paths: readonly string[];
}

/** Runs once, during `initialize`. It sets its handlers and adds to `context.capabilities`. */
export type Feature = (context: ServerContext) => void;

type Command = (
  args: unknown[],
  token: CancellationToken,
  progress: WorkDoneProgressReporter,
) => unknown;

/** The protocol library sends `null` for a handler that gives nothing. */
type Answer<M extends Method> = ResultOf<M> | null | undefined;
export type Handler<M extends Method> = (params: ParamsOf<M>) => Answer<M> | Promise<Answer<M>>;

const START: Position = { line: 0, character: 0 };

export function pathOf(uri: string): string | undefined {
  const { scheme, fsPath } = URI.parse(uri);
  return scheme === 'file' ? paths.resolve(fsPath) : undefined;
}

/** What the features of one language server share. */
export class ServerContext {
  readonly capabilities: ServerCapabilities = {};
  /** Each request has one handler, so features that answer the same one add themselves here. */
  readonly definitions: ((document: Document, offset: number) => LocationLink[])[] = [];
  readonly codeLenses: ((document: Document) => CodeLens[])[] = [];
  readonly commands = new Map<string, Command>();
  /** Each open file's URI as the client spells it, by `files.key`. */
  readonly openUris = new Map<string, string>();
  readonly tabs: Tabs;

  private savedWorkspace?: Workspace;
  private readonly changes = new Emitter<Change>();
  private readonly initialized = new Emitter<void>();
  /** Fires once `files` holds a change, so that any query gives the new result. */
  readonly onDidChange = this.changes.event;
  /** Fires when the client is ready for requests and registrations. */
  readonly onInitialized = this.initialized.event;

  constructor(
    readonly connection: Connection,
    readonly client: InitializeParams,
    readonly documents: TextDocuments<TextDocument>,
    /** Replaced when the open folders change, so never keep it. */
    public workspace: Workspace,
  ) {
    this.tabs = new Tabs(workspace.files);
    connection.onInitialized(() => this.initialized.fire());
  }

  get files(): Files {
    return this.workspace.files;
  }

  /** `workspace` without the unsaved edits, as the command line sees it. Never keep it either. */
  get saved(): Workspace {
    return (this.savedWorkspace ??= new Workspace(this.files.saved, this.workspace.settings));
  }

  /** Whether the file has changed on disk, and its tab still shows the old text. */
  isBehind(path: string): boolean {
    return this.tabs.isBehind(path);
  }

  announce(change: Change): void {
    this.changes.fire(change);
  }

  /** Calls `refresh` once the changes have paused, if any file is open. */
  afterChanges(pauseMs: number, refresh: () => unknown): void {
    const timer = setTimeout(() => this.openUris.size > 0 && void refresh(), pauseMs);
    this.onDidChange(() => timer.refresh());
  }

  answer<M extends Method>(method: M, handler: Handler<M>): void {
    this.connection.onRequest(method, (params: ParamsOf<M>): unknown => handler(params));
  }

  configure(settings: Partial<WorkspaceSettings>): void {
    this.workspace = new Workspace(this.files, { ...this.workspace.settings, ...settings });
    this.savedWorkspace = undefined;
    this.announce({ kind: 'settings', paths: [] });
  }

  documentAt(uri: string): Document | undefined {
    const path = pathOf(uri);
    const file = path === undefined || this.isBehind(path) ? undefined : this.files.tryRead(path);
    return file && { uri, path: file.path, file, project: this.projectOf(file.path) };
  }

  projectOf(path: string): Project {
    return projectOf(this.workspace, path);
  }

  get openPaths(): string[] {
    return [...this.openUris.values()].flatMap((uri) => pathOf(uri) ?? []);
  }

  uriOf(path: string): string {
    return this.openUris.get(this.files.key(path)) ?? URI.file(path).toString();
  }

  /** The editor's version of an open file, to tie an edit to. */
  versionOf(path: string): number | null {
    return this.documents.get(this.uriOf(path))?.version ?? null;
  }

  rangeOf({ path, start, end }: Location, files = this.files): LspRange {
    const file = files.tryRead(path);
    return { start: file?.positionAt(start) ?? START, end: file?.positionAt(end) ?? START };
  }

  locationOf(at: Location, files = this.files): LspLocation {
    return { uri: this.uriOf(at.path), range: this.rangeOf(at, files) };
  }

  linkOf(from: Location, to: Location): LocationLink {
    const { uri, range } = this.locationOf(to);
    return {
      originSelectionRange: this.rangeOf(from),
      targetUri: uri,
      targetRange: range,
      targetSelectionRange: range,
    };
  }
}
