// What a variable can hold.
import { excerpt, msg, type Message } from '../i18n';

export type Value = string | readonly string[];

/** A list's `value` is its text without indentation. */
export interface Valued {
  readonly value?: string;
  readonly items?: readonly string[];
}

export function valued(value: Value | undefined): Valued {
  return typeof value === 'object' ? { value: listText(value), items: value } : { value };
}

/** What is compared with a condition's texts and with `values`: the value, or each item of a list. */
export function membersOf({ value, items }: Valued = {}): readonly string[] {
  return items ?? (value === undefined ? [] : [value]);
}

/** A line for each item, the first at the placeholder. The further lines of an item stay under its dash. */
export function listText(items: readonly string[], indent = ''): string {
  return items
    .map((item) => `- ${item.replace(/\n(?=[^\r\n])/g, `\n${indent}  `)}`)
    .join(`\n${indent}`);
}

export function notAValue(name: string): Message {
  return msg('`{0}` must be text, a number, a boolean or a list of those.', excerpt(name));
}
