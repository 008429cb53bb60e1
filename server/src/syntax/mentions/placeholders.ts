// What some harness fills in, in the body of a skill, command or subagent, and the near misses of that.
import type { SourceFile } from '../../files/source-file';
import { isExampleCommand } from '../body-intent';
import { bodyStartOf, markdownOf } from '../markdown';
import { Certainty, Mention } from './mention';

const FOLDER = String.raw`CLAUDE_(?:PLUGIN_ROOT|SKILL_DIR)|HERMES_SKILL_DIR`;
const PLACEHOLDER = new RegExp(
  String.raw`\$(?:\{(?:${FOLDER})\}|(?:${FOLDER})\b)(?="?\/([\w./-]+))|\$ARGUMENTS\b|\$\{ARGUMENTS\}|\{\{ ?args ?\}\}|!(?<!\S.)\`[^\`\n]+\``,
  'g',
);
/** The sentence is about the syntax, and does not use it. */
const EXPLAINS =
  /\b(?:placeholders?|variables?|substitut\w*|expand\w*|replace[sd]|syntax|interpolat\w*|literal\w*|tokens?|hooks?)\b|"command"|占位符|变量/i;

export class Placeholder extends Mention {
  constructor(
    file: SourceFile,
    typed: string,
    start: number,
    /** What follows a variable that stands for a folder. */
    readonly path?: string,
  ) {
    super(file, typed, start);
  }

  override get certainty(): Certainty {
    const { file, start, target } = this;
    const line = file.lineAt(start);
    const code = markdownOf(file).codeAt(start);
    const isShown =
      EXPLAINS.test(file.text.slice(line.start, line.end)) ||
      this.place === 'comment' ||
      (target.startsWith('!') && (!!code || isExampleCommand(file, this))) ||
      (code?.kind === 'fence' && !this.isInShell);
    return isShown ? Certainty.doubtful : Certainty.likely;
  }
}

export function placeholdersIn(file: SourceFile): Placeholder[] {
  const from = bodyStartOf(file);
  return [...file.text.matchAll(PLACEHOLDER)]
    .filter(({ index }) => index >= from && file.text[index - 1] !== '\\')
    .map(
      ({ 0: typed, 1: path, index }) =>
        new Placeholder(file, typed, index, path?.replace(/\.$/, '')),
    );
}
