// What a shell command reads, as far as its words tell. It is never run.
import * as paths from '../files/paths';

const PRINTERS = /^(?:cat|bat|sed|head|tail|nl|less|more|awk|type|gc|get-content)$/i;
const SHELLS = /^(?:(?:ba|z|da)?sh|pwsh|powershell)(?:\.exe)?$/i;
const WORD = /(?:'[^']*'|"[^"]*"|[^\s'";|&<>()])+|[;|&\n()>]/g;

/** A command is a script, a shell with one, or a list of words. */
export function scriptOf(command: unknown): string {
  if (!Array.isArray(command)) return typeof command === 'string' ? command : '';
  const words = command.map(String);
  if (SHELLS.test(paths.basename(words[0] ?? ''))) return words.at(-1) ?? '';
  return words.map((word) => `'${word}'`).join(' ');
}

/** The words of one command that a program has quoted for a shell. */
export function wordsOf(command: string): string[] {
  const words = command.match(/(?:'[^']*'|"(?:\\.|[^"\\])*"|[^\s'"])+/gs) ?? [];
  return words.map((word) =>
    word.replace(
      /'([^']*)'|"((?:\\.|[^"\\])*)"/gs,
      (_, single?: string, double = '') => single ?? double.replace(/\\(["\\$`])/g, '$1'),
    ),
  );
}

/** The files of this name that a script prints. Listing, searching or writing one does not count. */
export function filesPrintedBy(script: string, start: string, name: string): string[] {
  if (!script.includes(name)) return [];
  const printed: string[] = [];
  let folder = start;
  let program: string | undefined;
  for (const [token] of script.matchAll(WORD)) {
    const word = token.replace(/'([^']*)'|"([^"]*)"/g, '$1$2');
    if (/^[;|&\n()]$/.test(token)) program = undefined;
    else if (token === '>' || /^(?:-i|--in-place)/.test(token)) program = '';
    else if (program === undefined) program = paths.basename(word);
    else if (program === 'cd') folder = shellPath(folder, word);
    else if (PRINTERS.test(program) && word.endsWith(name)) printed.push(shellPath(folder, word));
  }
  return printed;
}

/** A path from `~` or a variable keeps its end, by which it is matched. */
export function shellPath(folder: string, path: string): string {
  return /^[~$]/.test(path) ? path : paths.resolve(folder, path);
}
