import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';

export interface Call {
  /** Undefined when the first argument is not a literal. */
  message: string | undefined;
  /** `file:line`. */
  place: string;
  /** Runs on import, before the language is known. */
  isAtModuleLevel: boolean;
}

const TRANSLATORS = /^(?:t|msg|(?:vscode\.)?l10n\.t)$/;

/** Every call of `t`, `msg` or `l10n.t` in a source text. */
export function callsIn(file: string, text: string): Call[] {
  const source = ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true);
  const calls: Call[] = [];
  const visit = (node: ts.Node): void => {
    // Their definitions pass the argument on.
    if (ts.isFunctionDeclaration(node) && TRANSLATORS.test(node.name?.text ?? '')) return;
    if (ts.isCallExpression(node) && TRANSLATORS.test(node.expression.getText())) {
      const [first] = node.arguments;
      calls.push({
        message: first && ts.isStringLiteralLike(first) ? first.text : undefined,
        place: `${file}:${source.getLineAndCharacterOfPosition(node.getStart()).line + 1}`,
        isAtModuleLevel: !ts.findAncestor(node, runsLater),
      });
    }
    ts.forEachChild(node, visit);
  };
  visit(source);
  return calls;
}

function runsLater(node: ts.Node): boolean {
  return ts.isFunctionLike(node) || ts.isClassLike(node);
}

export function callsUnder(folder: string): Call[] {
  return fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.tsx?$/.test(name))
    .sort()
    .map((name) => path.join(folder, name))
    .flatMap((file) => callsIn(file, fs.readFileSync(file, 'utf8')));
}
