// Adds one entry to a list in JSON or YAML settings, or takes it out, and changes no other byte.
import type { Range, SourceFile } from '../../files/source-file';
import { fieldsOf, itemsOf, valueAt, type DataNode } from '../../syntax/data';

export interface Settings {
  readonly file: SourceFile;
  readonly root?: DataNode;
  readonly isYaml: boolean;
}

function spliced(text: string, { start, end }: Range, next: string): string {
  return text.slice(0, start) + next + text.slice(end);
}

/** The items of a list, or the fields of a map with their keys. */
function membersOf(node: DataNode | undefined): Range[] {
  const fields = fieldsOf(node).map(({ key, value }) => ({ start: key.start, end: value.end }));
  return [...itemsOf(node), ...fields];
}

function isBlock({ file }: Settings, node: DataNode): boolean {
  return !/[[{]/.test(file.text.charAt(node.start));
}

function indentAt(file: SourceFile, offset: number): string {
  return /^[ \t]*/.exec(file.text.slice(file.lineAt(offset).start, offset))?.[0] ?? '';
}

/** Nothing if something else stands where the list, or a map on the way to it, belongs. */
export function withEntry(
  settings: Settings,
  keys: readonly string[],
  entry: object,
): string | undefined {
  const { file, root, isYaml } = settings;
  const { text, eol } = file;
  const absent = keys.findIndex((_, index) => !valueAt(root, ...keys.slice(0, index + 1)));
  const [key, ...deeper] = absent < 0 ? [] : keys.slice(absent);
  const nested = (names: readonly string[]): object =>
    names.reduceRight<object>((inner, name) => ({ [name]: inner }), [entry]);
  const addLine = (line: string): string =>
    text + (text && !text.endsWith('\n') ? eol : '') + line.replaceAll('\n', eol) + eol;
  const item = `- ${JSON.stringify(entry)}`;
  if (!root) return addLine(isYaml ? item : JSON.stringify(nested(keys), undefined, 2));

  const holder = valueAt(root, ...(absent < 0 ? keys : keys.slice(0, absent)));
  if (holder?.kind !== (key === undefined ? 'list' : 'map')) return undefined;
  if (isBlock(settings, holder)) return addLine(indentAt(file, holder.start) + item);
  const last = membersOf(holder).at(-1);
  if (isYaml && !last) return spliced(text, holder, item);

  const unit = /^[ \t]+(?=\S)/m.exec(text)?.[0] ?? '  ';
  const outer = indentAt(file, holder.start);
  const value = JSON.stringify(key === undefined ? entry : nested(deeper), undefined, unit);
  const member = `\n${key === undefined ? '' : `${JSON.stringify(key)}: `}${value}`.replaceAll(
    '\n',
    eol + outer + unit,
  );
  const at = last?.end ?? holder.start + 1;
  return spliced(text, { start: at, end: at }, last ? `,${member}` : member + eol + outer);
}

/** The lists and maps that held nothing else go with it, but for the outermost. */
export function withoutEntry(settings: Settings, keys: readonly string[], entry: DataNode): string {
  const { file, root } = settings;
  const { text } = file;
  const holder = valueAt(root, ...keys);
  const members = membersOf(holder);
  if (!holder) return text;
  if (members.length === 1 && keys.length > 0)
    return withoutEntry(settings, keys.slice(0, -1), holder);
  if (isBlock(settings, holder)) {
    const start = file.lineAt(text.lastIndexOf('-', entry.start)).start;
    const end = text.indexOf('\n', entry.end - 1) + 1 || text.length;
    return spliced(text, { start, end }, members.length === 1 ? `[]${file.eol}` : '');
  }
  const index = members.findIndex(({ end }) => end === entry.end);
  const [previous, own = entry, next] = [members[index - 1], members[index], members[index + 1]];
  if (!previous && !next)
    return spliced(text, { start: holder.start + 1, end: holder.end - 1 }, '');
  // A comment between the two is the user's.
  const gap = previous ? { start: previous.end, end: own.start } : { ...own, start: own.end };
  const between = text.slice(gap.start, previous ? gap.end : next?.start).replace(',', '');
  const kept = between.trim() ? between : '';
  return previous
    ? spliced(text, { start: previous.end, end: own.end }, kept)
    : spliced(text, { start: own.start, end: next?.start ?? own.end }, kept.trimStart());
}
