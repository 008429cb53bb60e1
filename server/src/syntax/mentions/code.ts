// The names of functions, types, fields and settings that a text gives in code spans.
import type { SourceFile } from '../../files/source-file';
import { bodyStartOf } from '../markdown';
import { Certainty, Mention } from './mention';
import { hasFileExtension } from './paths';

const SPAN = /`([^`\n]{4,200})`/g;
/** Not a part of a path, a flag or a placeholder. */
const WORD = /(?<![\w/<{@$*-])[A-Za-z_]\w{3,80}(?![\w/>}*-])/g;
const COMPOUND = /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|[^_]_[^_]/;

class CodeName extends Mention {
  override get certainty(): Certainty {
    return this.place === 'span' ? Certainty.certain : Certainty.none;
  }
}

/** A plain word counts only as a type that stands alone, or where it is called. */
export function codeNamesIn(file: SourceFile): Mention[] {
  const from = bodyStartOf(file);
  return [...file.text.matchAll(SPAN)].flatMap(({ 1: code = '', index: span }) => {
    if (span < from || hasFileExtension(code)) return [];
    return [...code.matchAll(WORD)]
      .filter(
        ({ 0: word, index }) =>
          !word.endsWith('_') &&
          (COMPOUND.test(word) || code[index + word.length] === '(' || /^[A-Z][a-z]+$/.test(code)),
      )
      .map(({ 0: word, index }) => new CodeName(file, word, span + 1 + index));
  });
}
