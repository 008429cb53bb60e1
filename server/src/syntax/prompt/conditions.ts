// `when` and `unless`, in a marker or on a tool.
import type { Range } from '../../files/source-file';
import { splitAt, unquoted, wordAt, type Named } from './syntax';

/** Its range is the whole attribute. */
export interface Condition extends Range {
  readonly keyword: 'when' | 'unless';
  readonly variable: Named;
  /** The texts after the colon in `when=shell:bash|zsh`. With none, the variable must be true. */
  readonly anyOf: readonly Named[];
}

const TEXT = /(?<=^|\|)(?:"[^"]*"|'[^']*'|[^|]+)(?=\||$)/g;

/** `name`, `name:text` or `name:one|"or another"`. */
export function conditionOf(
  keyword: Condition['keyword'],
  value: Named,
  { start, end }: Range = value,
): Condition {
  const [variable, texts] = splitAt(value, ':');
  return { keyword, variable, anyOf: texts ? textsIn(texts).map(unquoted) : [], start, end };
}

/** A bar with nothing on one side of it is text. */
function textsIn(whole: Named): Named[] {
  const texts = [...whole.name.matchAll(TEXT)].map((text) =>
    wordAt(text[0], whole.start + text.index),
  );
  const isList = texts.length > 1 && texts.map(({ name }) => name).join('|') === whole.name;
  return isList ? texts : [whole];
}
