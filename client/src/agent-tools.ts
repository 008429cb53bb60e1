// `check` and `why` for VS Code's own agent. They run the command, which quotes no text from outside the project.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import type { ClientContext } from './context';

const MOST_CHARACTERS = 20_000;

interface Input {
  readonly path?: string;
}

export function agentTools({ extension }: ClientContext): void {
  const cli = extension.asAbsolutePath('dist/cli.js');
  const toolOf = (command: string): vscode.LanguageModelTool<Input> => ({
    async invoke({ input }, token) {
      if (!vscode.workspace.isTrusted) throw new Error('The workspace is not trusted.');
      const texts: string[] = [];
      for (const { cwd, args } of targetsOf(input.path)) {
        const output = await run([cli, command, '--no-home', '--', ...args], cwd, token);
        texts.push(`In ${cwd}:\n${shortened(output)}${unsavedIn(cwd)}`);
      }
      return new vscode.LanguageModelToolResult([
        new vscode.LanguageModelTextPart(texts.join('\n')),
      ]);
    },
  });
  extension.subscriptions.push(
    ...['check', 'why'].map((name) => vscode.lm.registerTool(`preamble_${name}`, toolOf(name))),
  );
}

function isWithin(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative);
}

/** The command would take a path outside the workspace for a project of its own, and quote it. */
function targetsOf(typed: string | undefined): { cwd: string; args: string[] }[] {
  const folders = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath);
  if (folders.length === 0) throw new Error('No folder is open.');
  if (!typed) return folders.map((cwd) => ({ cwd, args: [] }));
  const found = folders.flatMap((cwd) => {
    const file = path.resolve(cwd, typed);
    const isOwn = fs.existsSync(file) && isWithin(fs.realpathSync(cwd), fs.realpathSync(file));
    return isOwn ? { cwd, args: [file] } : [];
  });
  if (found.length === 0) throw new Error(`${typed} is no file or folder inside the workspace.`);
  return found;
}

/** Status 1 means findings, and with 2 the output says what is wrong. */
function run(args: string[], cwd: string, token: vscode.CancellationToken): Promise<string> {
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1', NO_COLOR: '1', FORCE_COLOR: undefined };
  return new Promise((resolve, reject) => {
    const child = execFile(
      process.execPath,
      args,
      { cwd, env, maxBuffer: Infinity },
      (error, stdout, stderr) =>
        error && error.code !== 1
          ? reject(new Error(stderr || error.message))
          : resolve(stderr + stdout),
    );
    token.onCancellationRequested(() => child.kill());
  });
}

/** The counts are at the end. */
function shortened(output: string): string {
  if (output.length <= MOST_CHARACTERS) return output;
  const half = MOST_CHARACTERS / 2;
  return `${output.slice(0, half)}\n[Some output is left out here. Ask about one path for the rest.]\n${output.slice(-half)}`;
}

function unsavedIn(folder: string): string {
  const names = vscode.workspace.textDocuments
    .filter(({ isDirty, uri }) => isDirty && uri.scheme === 'file' && isWithin(folder, uri.fsPath))
    .map(({ uri }) => path.relative(folder, uri.fsPath));
  return names.length > 0 ? `\nUnsaved edits were not seen, in: ${names.join(', ')}\n` : '';
}
