import type { Range } from '../../files/source-file';
import { excerpt, msg, type Message } from '../../i18n';
import type { DataFault, DataNode, Field, ScalarNode } from '../data';
import { faultAt, unknownWord, type Named, type PromptFault } from './syntax';

/** Whether nothing was written, or `null`. */
export function isUnset(node: DataNode | undefined): boolean {
  return !node || (node.kind === 'scalar' && node.value === null);
}

/** Reads YAML or JSON of an expected shape. What does not fit is noted in `faults` and left out. */
export class ShapeReader {
  readonly faults: PromptFault[] = [];

  constructor(private readonly text: string) {}

  fault(range: Range, message: Message): undefined {
    this.faults.push(faultAt(range, message));
  }

  /** Only the first is noted: the others mostly follow from it. */
  noteSyntax([first]: readonly DataFault[], describe: (message: Message) => Message): void {
    if (first?.kind === 'limit') this.faults.push(faultAt(first, first.message, 'limit'));
    else if (first) this.fault(first, describe(first.message));
  }

  keyOf({ name, key }: Field): Named {
    return this.named(name, key);
  }

  wordOf(node: ScalarNode): Named {
    return this.named(node.typed, node);
  }

  fields(field: Field | undefined): readonly Field[] {
    if (!field || isUnset(field.value)) return [];
    if (field.value.kind === 'map') return field.value.fields;
    this.fault(field.value, msg('`{0}` must be a map of `name: value`.', excerpt(field.name)));
    return [];
  }

  scalar(field: Field | undefined): ScalarNode | undefined {
    if (!field || isUnset(field.value)) return undefined;
    if (field.value.kind === 'scalar') return field.value;
    const message = msg(
      '`{0}` must be one value. Put it in quotes if it is text.',
      excerpt(field.name),
    );
    return this.fault(field.value, message);
  }

  /** A list's items. One value stands for a list of one. */
  items(node: DataNode | undefined): readonly DataNode[] {
    if (!node) return [];
    return (node.kind === 'list' ? node.items : [node]).filter((item) => !isUnset(item));
  }

  words(field: Field | undefined): Named[] {
    if (!field) return [];
    return this.items(field.value).flatMap((item) =>
      item.kind === 'scalar'
        ? this.wordOf(item)
        : (this.fault(item, msg('Each item of `{0}` must be text.', field.name)) ?? []),
    );
  }

  warnOfUnknownKeys(fields: readonly Field[], known: readonly string[]): void {
    for (const field of fields) {
      if (known.includes(field.name)) continue;
      const message = msg('The key `{0}` is unknown and has no effect.', excerpt(field.name));
      this.faults.push(unknownWord(this.keyOf(field), known, message, 'warning'));
    }
  }

  private named(name: string, { start, end }: Range): Named {
    const quotes = end - start >= 2 && `"'`.includes(this.text.charAt(start)) ? 1 : 0;
    return { name, start: start + quotes, end: end - quotes };
  }
}
