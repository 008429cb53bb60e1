// A shell command as far as Claude Code takes it apart to check it. Nothing here runs one.

export interface SimpleCommand {
  /** As it is written, without its redirections. */
  readonly text: string;
  readonly words: readonly string[];
}

export interface Script {
  readonly commands: readonly SimpleCommand[];
  /** The first piece whose meaning is known only when it runs. */
  readonly dynamic?: string;
  /** The first file that output is redirected to. */
  readonly output?: string;
}

const TOKEN =
  /#.*|(\d*[<>]&[\d-]+)|(&>>?|\d*>>?|\d*<{1,3})|(&&|\|[|&]?|[;&\n()])|((?:\$\(\([^()]*\)\)|\$\(|'[^']*'|"(?:[^"\\]|\\[^])*"|\\[^]|[^\s'"\\;|&()<>])+)/g;
const QUOTED = /'([^']*)'|"((?:[^"\\]|\\[^])*)"|\\([^])/g;
const KEYWORD = /^(?:if|then|elif|else|fi|while|until|do|done|!)$/;
const VARIABLE =
  /\$\{?(?!(?:HOME|PWD|OLDPWD|USER|LOGNAME|SHELL|PATH|HOSTNAME|E?UID|PPID|RANDOM|SECONDS|TMPDIR|SHLVL)\b)[A-Za-z_]\w*\}?/;
/** With other text around it in double quotes, one is accepted. */
const SUBSTITUTION = /^(?:[^"]*|")\$\((?!\()(?:[^"]*\)"$|[^"]*$)/;

export function unquoted(word: string): string {
  return word.replace(QUOTED, '$1$2$3');
}

function dynamicIn(word: string): string | undefined {
  const live = word.replace(QUOTED, (whole) => (whole.startsWith('"') ? whole : ''));
  const text = live.replace(/\\[^]/g, '');
  return VARIABLE.exec(text)?.[0] ?? (SUBSTITUTION.test(text) ? '$(…)' : undefined);
}

/** It is read up to a here-document or a `[[` test, whose insides are no commands. */
export function parseScript(source: string): Script {
  const commands: SimpleCommand[] = [];
  let dynamic = source.includes('\\\n') ? '\\' : undefined;
  let output: string | undefined;
  let redirection: string | undefined;
  let words: RegExpExecArray[] = [];
  const finish = (): void => {
    const [first, last] = [words[0], words.at(-1)];
    if (first && last) {
      const text = source.slice(first.index, last.index + last[0].length);
      commands.push({ text, words: words.map(([word]) => word) });
    }
    words = [];
  };
  for (const token of source.matchAll(TOKEN)) {
    const { 2: redirects, 3: operator, 4: word } = token;
    if (redirects?.includes('<<') || word === '[[') break;
    if (operator) {
      if (operator === '&' || operator === '(') dynamic ??= operator;
      finish();
    }
    if (word) {
      dynamic ??= word === '{' && words.length === 0 ? word : dynamicIn(word);
      if (redirection?.includes('>') && !word.startsWith('/dev/')) output ??= unquoted(word);
      if (!redirection && (words.length > 0 || !KEYWORD.test(word))) words.push(token);
    }
    redirection = redirects;
  }
  finish();
  return { commands, dynamic, output };
}
