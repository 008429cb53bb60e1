import type { SourceFile } from '../../files/source-file';
import { bodyStartOf } from '../markdown';
import { Certainty, Mention } from './mention';

const IMPORT = /@(?<![\w.+@/-].)((?:[^\s\\`，。；）]|\\ ){1,400})/g;
const LABEL = /^ {0,3}(?:[-*+] |\d+\. )?(?:[^@`:：]{1,60}(?:: |:\*\* |： ?))?@$/;

class Import extends Mention {
  override get certainty(): Certainty {
    return this.place === 'prose' ? Certainty.certain : Certainty.doubtful;
  }
}

/** Each `@path` in the body that some harness could take for an import. The range leaves out the `@`. */
export function importsIn(file: SourceFile): Mention[] {
  const from = bodyStartOf(file);
  return [...file.text.matchAll(IMPORT)].flatMap(({ 1: word = '', index }) => {
    const typed = word.replace(/(?<=\.\w+)#.*|[.,;:!?)\]*"']{1,20}$/, '');
    const start = index + 1;
    return typed && index >= from
      ? new Import(file, typed.replaceAll('\\ ', ' '), start, start + typed.length)
      : [];
  });
}

/** Those whose line holds at most a label besides, so that no sentence says to read the file. The range takes in the `@`. */
export function importLinesIn(file: SourceFile): Mention[] {
  return importsIn(file).flatMap(({ target, start, end }) => {
    const line = file.lineAt(start);
    const isAlone =
      !file.text.slice(end, line.end).trim() && LABEL.test(file.text.slice(line.start, start));
    return isAlone ? new Import(file, target, start - 1, end) : [];
  });
}
