// VS Code checks its own kinds of agent file. Where it shows a fault already, ours loses its squiggle.
import * as vscode from 'vscode';

const OWN_LANGUAGES = ['prompt', 'instructions', 'chatagent', 'skill'];
/** The rules whose causes its validator knows. */
const SHARED_RULE =
  /^(?:scope\/key|skill\/(?:field|yaml|name-\w+|broken-link)|subagent\/frontmatter|reference\/path)$/;

type Publish = (uri: vscode.Uri, diagnostics: vscode.Diagnostic[]) => void;

export class Echoes {
  private readonly latest = new Map<
    string,
    { diagnostics: vscode.Diagnostic[]; publish: Publish; echoes: string }
  >();
  readonly listener = vscode.languages.onDidChangeDiagnostics(({ uris }) =>
    uris.forEach((uri) => this.show(uri)),
  );

  take(uri: vscode.Uri, diagnostics: vscode.Diagnostic[], publish: Publish): void {
    this.latest.set(uri.toString(), { diagnostics, publish, echoes: 'none yet' });
    this.show(uri);
    if (diagnostics.length === 0) this.latest.delete(uri.toString());
  }

  /** As a hint, a finding keeps its explanation and its fix. */
  private show(uri: vscode.Uri): void {
    const own = this.latest.get(uri.toString());
    if (!own) return;
    const { languageId = '' } =
      vscode.workspace.textDocuments.find((each) => each.uri.toString() === uri.toString()) ?? {};
    const theirs = (
      OWN_LANGUAGES.includes(languageId) ? vscode.languages.getDiagnostics(uri) : []
    ).filter(({ source, severity }) => !source && severity <= vscode.DiagnosticSeverity.Warning);
    const echoes = own.diagnostics.map(
      ({ code, range }) =>
        SHARED_RULE.test(String(typeof code === 'object' ? code.value : code)) &&
        theirs.some((other) => other.range.intersection(range)),
    );
    if (String(echoes) === own.echoes) return;
    own.echoes = String(echoes);
    const asHint = (each: vscode.Diagnostic): vscode.Diagnostic =>
      Object.assign(new vscode.Diagnostic(each.range, each.message), each, {
        severity: vscode.DiagnosticSeverity.Hint,
      });
    own.publish(
      uri,
      own.diagnostics.map((each, index) => (echoes[index] ? asHint(each) : each)),
    );
  }
}
