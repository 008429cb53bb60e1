import type { SourceFile } from '../../files/source-file';
import { markdownOf } from '../markdown';
import { Certainty, Mention } from './mention';

// A pattern that opens with a look behind is tried at every character, so this looks back later.
const COMMAND =
  /(npm|pnpm|yarn|bun|make)(?<=(?:^|`|&& |; |\$ )[ \t]{0,16}\1) ([^\n`#&;|]{1,200})/gm;
const SHELL_FENCE = /^\s*(?:`{3,}|~{3,})[ \t]*(?:|sh|bash|zsh|shell|console|powershell)\s*\n/i;
const SELECTOR = /^(?:--filter|-F|--workspace|-w|--prefix|-C|--dir|--cwd|workspace)(?:=(.+))?$/;
const LATE_NPM_SELECTOR = /(?:--workspace[ =]|-w |--prefix )(\S+)/;

/** `within` is the package or folder that the command picks. */
export type ScriptMention = Mention & { readonly program: string; readonly within?: string };

class Script extends Mention {
  /** Outside a code span or a block of shell, "make sure" is no command. */
  override get certainty(): Certainty {
    const { kind, start = 0 } = markdownOf(this.file).codeAt(this.start) ?? {};
    const isShell = kind === 'fence' && SHELL_FENCE.test(this.file.text.slice(start, start + 80));
    return kind === 'span' || isShell ? Certainty.certain : Certainty.none;
  }
}

/** Package scripts and make targets. */
export function scriptsIn(file: SourceFile): ScriptMention[] {
  return [...file.text.matchAll(COMMAND)].flatMap(({ 1: program = '', 2: rest = '', index }) => {
    const { word, within } = scriptAmong(program, rest) ?? {};
    if (!word) return [];
    const start = index + program.length + 1 + word.index;
    return Object.assign(new Script(file, word[0], start), { program, within });
  });
}

function scriptAmong(
  program: string,
  rest: string,
): { word: RegExpExecArray; within?: string } | undefined {
  if (rest.includes('--if-present')) return undefined;
  const words = [...rest.matchAll(/\S+/g)];
  let within: string | undefined;
  let isRun = program === 'make';
  for (let word; (word = words.shift()) && word[0] !== '-f';) {
    const [name] = word;
    const selector = name === '-w' && program !== 'npm' ? null : SELECTOR.exec(name);
    if (selector) within = selector[1] ?? words.shift()?.[0];
    else if (/^run(?:-script)?$/.test(name) && !isRun) isRun = true;
    else if (!/^-|=/.test(name)) {
      // Without `run`, the word may be a command of the program, or another program.
      const isScript = isRun || (program !== 'npm' && name.includes(':'));
      const [options = ''] = rest.slice(word.index).split(' -- ');
      if (program === 'npm') within ??= LATE_NPM_SELECTOR.exec(options)?.[1];
      return isScript && /^[a-z][\w:-]*[a-z\d]$/i.test(name) ? { word, within } : undefined;
    }
  }
  return undefined;
}
