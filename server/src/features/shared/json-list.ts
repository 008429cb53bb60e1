import type { SourceFile } from '../../files/source-file';
import { inserting, type TextEdit } from '../../model/cause';
import type { DataNode, ListNode } from '../../syntax/data';

/** Adds values to a JSON list, before one of its items or at its end, laid out like its first item. */
export function addingToList(
  file: SourceFile,
  list: ListNode,
  values: readonly object[],
  before?: DataNode,
): TextEdit {
  const { text, eol } = file;
  const [first] = list.items;
  const step = /^[ \t]+/m.exec(text)?.[0] ?? '  ';
  const outer = /^[ \t]*/.exec(text.slice(file.lineAt(list.start).start, list.start))?.[0];
  const gap = first ? text.slice(list.start + 1, first.start) : `${eol}${outer}${step}`;
  const isOnOneLine = first && !text.slice(first.start, first.end).includes('\n');
  const newLine = eol + (/[ \t]*$/.exec(gap)?.[0] ?? '');
  const added = values
    .map((value) =>
      JSON.stringify(value, undefined, isOnOneLine ? '' : step).replaceAll('\n', newLine),
    )
    .join(`,${gap}`);
  const last = list.items.at(-1);
  if (before) return inserting(file, before.start, `${added},${gap}`);
  if (last) return inserting(file, last.end, `,${gap}${added}`);
  const inside = { start: list.start + 1, end: list.end - 1 };
  return { ...file.at(inside), text: `${gap}${added}${eol}${outer}` };
}
