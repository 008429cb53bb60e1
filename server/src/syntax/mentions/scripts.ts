import { perFile, type SourceFile } from '../../files/source-file';
import { Certainty, Mention } from './mention';

// A pattern that opens with a look behind is tried at every character, so this looks back later.
const COMMAND =
  /(npm|pnpm|yarn|bun|make|just)(?<=(?:^|`|&& |; |\$ |\()[ \t]{0,16}(?:[A-Z_]+=\S+ ){0,3}\1) ([^\n`#&;|)]{1,200})/gm;
const PICKS_PACKAGE = /^(?:--filter|-F|--workspace|-w|workspace)$/;
const PICKS_FOLDER = /^(?:--prefix|-C|--dir|--directory|--cwd)$/;
const OWN_COMMANDS = new Set(
  `add approve-builds audit bin cache config constraints create dedupe deploy dlx doctor env exec explain fetch global help
   i import info init install licenses link list ll login ls node npm outdated pack patch patch-commit plugin pm prune
   publish rb rebuild remove rm root set setup store un uninstall unlink up update upgrade version view why workspaces x`.split(
    /\s+/,
  ),
);

/** `within` is the package or folder that the command picks. Without `isRun`, the word may be another program. */
export type ScriptMention = Mention & {
  readonly program: string;
  readonly within?: string;
  readonly isRun: boolean;
};

class Word extends Mention {
  /** Outside a code span or a block of shell, "make sure" is no command. */
  override get certainty(): Certainty {
    return this.place === 'span' || this.isInShell ? Certainty.certain : Certainty.none;
  }
}

interface Command {
  readonly script?: ScriptMention;
  readonly packages: readonly Mention[];
}

const commandsIn = perFile((file): Command[] =>
  [...file.text.matchAll(COMMAND)].map(({ 1: program = '', 2: rest = '', index }) => {
    const [own = ''] = rest.split(' -- ');
    const words = [...own.matchAll(/(?<=^|\s)--[\w-]+(?==)|[^\s"'=][^\s"']*/g)].map(
      (word) => new Word(file, word[0], index + program.length + 1 + word.index),
    );
    return commandOf(program, words);
  }),
);

/** Package scripts, make targets and just recipes. */
export function scriptsIn(file: SourceFile): ScriptMention[] {
  return commandsIn(file).flatMap(({ script }) => script ?? []);
}

/** The packages of a workspace that commands pick by name. */
export function pickedPackagesIn(file: SourceFile): Mention[] {
  return commandsIn(file).flatMap(({ packages }) => packages);
}

function commandOf(program: string, words: Mention[]): Command {
  const [picked, packages]: [Mention[], Mention[]] = [[], []];
  const isTool = program === 'make' || program === 'just';
  let isRun = isTool;
  let name: Mention | undefined;
  for (let word; (word = words.shift());) {
    const { target } = word;
    if (/^(?:--if-present|-f|--file|--justfile)$/.test(target)) return { packages };
    // Only npm reads its own options after the script's name.
    if (name && program !== 'npm' && !isTool) continue;
    const picksPackage =
      !isTool && PICKS_PACKAGE.test(target) && (target !== '-w' || program === 'npm');
    const value = (picksPackage || PICKS_FOLDER.test(target)) && words.shift();
    if (value) picked.push(value);
    else if (/^run(?:-script)?$/.test(target) && !isRun && !name) isRun = true;
    else if (!/^-|=/.test(target)) name ??= word;
    if (value && picksPackage) packages.push(value);
  }
  if (!name || picked.length > 1 || !/^[a-z][\w:-]*[a-z\d]$/i.test(name.target))
    return { packages };
  const within = picked[0]?.target;
  if (!isRun && !mayBeScript(program, name.target, within)) return { packages };
  isRun ||= name.target.includes(':');
  return { script: Object.assign(name, { program, within, isRun }), packages };
}

function mayBeScript(program: string, word: string, within: string | undefined): boolean {
  if (program === 'npm') return word === 'test';
  return (
    !OWN_COMMANDS.has(word) && (program !== 'bun' || !!within || !/^(?:test|build)$/.test(word))
  );
}
