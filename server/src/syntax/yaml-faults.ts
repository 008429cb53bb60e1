// Says in plain words why frontmatter is not valid YAML, and reads what its author meant.
import { LIMITS } from '../files/limits';
import type { Range } from '../files/source-file';
import { excerpt, msg, type Message } from '../i18n';
import { fieldsOf, type DataDocument, type DataFault, type Field, type ScalarNode } from './data';
import { parseYaml } from './yaml';
import { withoutComment } from './yaml-write';

export type YamlFaultKind =
  | DataFault['kind']
  /** An unquoted value holds `: `. */
  | 'colon'
  /** A key is followed by `：`. */
  | 'wide-colon'
  /** A key's colon has no space after it. */
  | 'no-space'
  | 'tab'
  /** An unquoted value starts with a character that means something in YAML. */
  | 'indicator'
  /** A quoted value is unclosed, or holds its own quote. */
  | 'quotes'
  /** Quoted items with commas between them, and no brackets around them. */
  | 'brackets'
  /** A line that is neither `key: value` nor indented. */
  | 'keyless-line';

export interface YamlFault extends Range {
  readonly kind: YamlFaultKind;
  readonly message: Message;
  readonly advice?: Message;
  /** The field that it is in, with the value read as plain text. */
  readonly field?: Field;
}

export interface LenientFields {
  readonly fields: readonly Field[];
  readonly faults: readonly YamlFault[];
}

export const PROSE_FIELDS = ['description', 'when_to_use'];
const QUOTED_ITEMS = /^(?:"[^"\n]*"|'[^'\n]*')(?:, *(?:"[^"\n]*"|'[^'\n]*'|[\w-]+))+,?$/;
const KEY_LINE = /^([\p{L}\p{N}_][\p{L}\p{N}_.-]*)[ \t]*([:：])([\u00a0\u3000]*[ \t]*)/u;

/** Reads a block that `strict` could not, one top-level key at a time, so faults stay apart. */
export function readLeniently(text: string, range: Range, strict: DataDocument): LenientFields {
  if (strict.faults.some((fault) => fault.kind === 'limit')) {
    return { fields: [], faults: strict.faults };
  }
  const fields: Field[] = [];
  const faults: YamlFault[] = [];
  for (const block of topLevelBlocks(text, range).slice(0, LIMITS.findingsPerRule * 10)) {
    const alone = parseYaml(text, block);
    const fault = alone.faults.find(({ kind }) => kind !== 'duplicate-key');
    const isSound = !fault || strict.faults.every(({ start }) => start < block.start);
    if (isSound && alone.root?.kind === 'map' && !hasWideColon(text, block)) {
      for (const field of fieldsOf(alone.root)) fields.push(field);
    } else if (alone.root || fault) {
      const found = explain(text, block, fault);
      if (found.field) fields.push(found.field);
      // A line without a key after a fault is most likely the rest of the same value.
      if (found.kind !== 'keyless-line' || faults.length === 0) faults.push(found);
    }
  }
  const repeats = strict.faults
    .filter(({ kind }) => kind === 'duplicate-key')
    .slice(0, LIMITS.findingsPerRule);
  const others = faults.length > 0 ? faults : strict.faults.slice(0, repeats.length > 0 ? 0 : 1);
  const advice = msg('Remove one of the two.');
  const all = [...others, ...repeats.map((fault) => ({ ...fault, advice }))];
  return { fields, faults: all.sort((a, b) => a.start - b.start) };
}

function topLevelBlocks(text: string, { start, end }: Range): Range[] {
  const later = text.slice(start, end).matchAll(/\n(?=[^\s#-])/g);
  const starts = [start, ...Array.from(later, (match) => start + match.index + 1)];
  return starts.map((from, index) => ({ start: from, end: starts[index + 1] ?? end }));
}

function hasWideColon(text: string, block: Range): boolean {
  return KEY_LINE.exec(text.slice(block.start, block.end))?.[2] === '：';
}

/** Comment lines below a value are no part of it, unless they are indented like its text. */
function withoutClosingComments(block: string): string {
  const lines = block.split('\n');
  while (lines.length > 1 && /^(?:#|\s*$)/.test(lines.at(-1) ?? '')) lines.pop();
  return lines.join('\n').trimEnd();
}

function explain(text: string, block: Range, fault: DataFault | undefined): YamlFault {
  const source = withoutClosingComments(text.slice(block.start, block.end));
  const at = (index: number, length: number): Range => ({
    start: block.start + index,
    end: block.start + index + length,
  });
  const [head, name = '', colon = '', gap = ''] = KEY_LINE.exec(source) ?? [];
  if (head === undefined) {
    if (fault && /^\s|:\s/.test(source)) return fault;
    return {
      kind: 'keyless-line',
      ...at(0, source.search(/\r?\n|$/)),
      message: msg('This line is not of the form `key: value`.'),
      advice: msg('Indent it if it continues the value above.'),
    };
  }
  const value = source.slice(head.length);
  const field: Field = { name, key: at(0, name.length), value: plainText(value, block, head) };
  const colonAt = at(head.indexOf(colon, name.length), 1);
  const quoteIt = msg('Put the value in quotes.');
  const found = (
    kind: YamlFaultKind,
    range: Range,
    message: Message,
    advice: Message,
  ): YamlFault => {
    return { kind, ...range, message, advice, field };
  };
  if (colon === '：') {
    const message = msg('`{0}` is followed by a full-width colon (`：`).', excerpt(name));
    return found('wide-colon', colonAt, message, msg('Type `: ` in its place.'));
  }
  if (!gap && /^\S/.test(value)) {
    const message = msg('The colon after `{0}` has no space after it.', excerpt(name));
    return found('no-space', colonAt, message, msg('Type `: ` in its place.'));
  }
  if (/^[^ \t]/.test(gap)) {
    const message = msg(
      'A no-break or full-width space follows the colon after `{0}`.',
      excerpt(name),
    );
    return found('no-space', colonAt, message, msg('Type `: ` in its place.'));
  }
  const tab = /\n( *)\t/.exec(source);
  if (tab) {
    const range = at(tab.index + tab[0].length - 1, 1);
    return found('tab', range, msg('YAML cannot be indented with a tab.'), msg('Use spaces.'));
  }
  const firstLine = at(head.length, value.search(/\r?\n|$/));
  if (QUOTED_ITEMS.test(withoutComment(value)) && !PROSE_FIELDS.includes(name)) {
    const message = msg('The list under `{0}` lacks its brackets.', excerpt(name));
    return found('brackets', firstLine, message, msg('Put it between `[` and `]`.'));
  }
  if (/^["']/.test(value)) {
    const message = msg('The quotes around `{0}` do not pair up.', excerpt(name));
    return found('quotes', firstLine, message, msg('Close them, and escape any quote inside.'));
  }
  if (/^(?:[[\]{}`@%*&!,]|[-?] |[|>][^\r\n]{3})/.test(value)) {
    const message = msg('An unquoted YAML value cannot start with {0}.', `"${value.charAt(0)}"`);
    return found('indicator', firstLine, message, quoteIt);
  }
  const inner = /^[^\r\n|>]/.test(value) ? /:(?:\s|$)/.exec(value) : null;
  if (inner) {
    const message = msg('The unquoted `{0}` holds a colon and a space (`: `).', excerpt(name));
    return found('colon', at(head.length + inner.index, 1), message, quoteIt);
  }
  const message = msg('This line is not of the form `key: value`.');
  return { ...(fault ?? { kind: 'syntax', ...firstLine, message }), field };
}

function plainText(value: string, block: Range, head: string): ScalarNode {
  const start = block.start + head.length;
  const lines = value.split('\n').map((line) => line.trim());
  const typed = lines.filter(Boolean).join(' ');
  return { kind: 'scalar', value: typed, typed, style: 'plain', start, end: start + value.length };
}
