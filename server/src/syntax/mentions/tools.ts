// The tools that a text tells the model to use.
import type { SourceFile } from '../../files/source-file';
import { bodyStartOf } from '../markdown';
import { Certainty, Mention } from './mention';

const ORDER =
  /(?:\b(?:[Uu]s(?:e|ing)|USE|[Cc]all|[Ii]nvoke|with|via|through) (?:the )?|(?:使用|[调調]用|用) ?)([`*]{0,3})([A-Za-z][A-Za-z_]{1,40})\b[`*]{0,3}( ?(?:tool\b|工具))?(?! ?(?:or\b|或|\/|, ))/g;
/** It forbids the tool, leaves a way out, or tells of what another agent does. */
const NO_ORDER =
  /\b(?:not|never|no|without|avoid|instead|rather|than|cannot|if|unless|when available|e\.g|example|assistant|caller|parent|orchestrator|user|teammates?|they)\b|n['’]t\b|不|勿|禁止|如果|若|❌/i;

/** `AskUserQuestion` and `read_file` are no words of a sentence, as `Read` and `PowerShell` are. */
function isCompound(name: string): boolean {
  return /[a-z][A-Z_]/.test(name) && name !== 'PowerShell';
}

class Order extends Mention {
  override get certainty(): Certainty {
    const { file, start, place } = this;
    const { start: from, end } = file.lineAt(start);
    const before = file.text.slice(Math.max(from, start - 200), start).split(/(?<!e\.g)\. |。/);
    const [after] = file.text.slice(start, Math.min(end, start + 200)).split(/\. |。|[;；—]/);
    const isOrder =
      (place === 'prose' || place === 'span') && !NO_ORDER.test(`${before.at(-1)}${after}`);
    return isOrder ? Certainty.likely : Certainty.doubtful;
  }
}

/** Any word that may be one. Only a harness knows which are tools. */
export function orderedToolsIn(file: SourceFile): Mention[] {
  const from = bodyStartOf(file);
  return [...file.text.matchAll(ORDER)].flatMap((match) => {
    const { 0: whole, 1: marks = '', 2: name = '', 3: noun, index } = match;
    const isBareOrder = isCompound(name) && !/^(?:with|via|through) /.test(whole);
    const isMarked = marks.includes('`') && (isCompound(name) || /^[A-Z]/.test(name));
    const isNamed = !!noun || isBareOrder || isMarked;
    return index >= from && isNamed
      ? new Order(
          file,
          name,
          index + whole.lastIndexOf(name, whole.length - (noun?.length ?? 0) - name.length),
        )
      : [];
  });
}
