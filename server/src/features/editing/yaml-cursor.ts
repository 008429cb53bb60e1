import type { DataNode } from '../../syntax/data';
import { frontmatterOf } from '../../syntax/frontmatter';
import type { Named } from '../../syntax/prompt';
import { parseYaml } from '../../syntax/yaml';
import type { SourceFile } from '../../files/source-file';
import { isInFrontmatter } from './subject';

/** Where a cursor stands in YAML that may be half typed. */
export interface YamlCursor {
  /** The keys that lead to it, without the one that it is on. */
  readonly path: readonly string[];
  /** The maps on the way, outermost first. */
  readonly maps: readonly DataNode[];
  /** The key or value that it is on, perhaps empty. */
  readonly word: Named;
  /** Set on a key: the others of its map, and whether its colon is typed. */
  readonly key?: { readonly siblings: readonly string[]; readonly hasColon: boolean };
}

/** Put at the cursor, so that the parser finds a word there. From Unicode's private use area. */
const PROBE = '\ue000';

export function yamlCursorAt(file: SourceFile, offset: number): YamlCursor | undefined {
  const yaml = /\.ya?ml$/.test(file.path)
    ? file.whole()
    : isInFrontmatter(file, offset) && frontmatterOf(file)?.yaml;
  if (!yaml) return undefined;
  const { text } = file;
  const line = file.lineAt(offset);
  const isBareKey = /^ *[\w-]*$/.test(text.slice(line.start, line.end));
  const probed =
    text.slice(yaml.start, offset) +
    PROBE +
    text.slice(offset, line.end) +
    (isBareKey ? ':' : '') +
    text.slice(line.end, yaml.end);
  const wordOf = (typed: string): Named => {
    const name = typed.replace(PROBE, '');
    const start = offset - typed.indexOf(PROBE);
    return { name, start, end: start + name.length };
  };
  const search = (
    node: DataNode | undefined,
    path: string[],
    maps: DataNode[],
  ): YamlCursor | undefined => {
    if (!node) return undefined;
    if (node.kind === 'scalar') {
      return node.typed.includes(PROBE) ? { path, maps, word: wordOf(node.typed) } : undefined;
    }
    if (node.kind === 'list')
      return node.items.map((item) => search(item, path, maps)).find(Boolean);
    const cursors = node.fields.map((field) => {
      if (!field.name.includes(PROBE))
        return search(field.value, [...path, field.name], [...maps, node]);
      const word = wordOf(field.name);
      const siblings = node.fields.filter((other) => other !== field).map(({ name }) => name);
      const hasColon = /^["']? *:/.test(text.slice(word.end, line.end));
      return { path, maps: [...maps, node], word, key: { siblings, hasColon } };
    });
    return cursors.find(Boolean);
  };
  const cursor = search(parseYaml(probed).root, [], []);
  // A value with escapes or over several lines is no word to replace.
  const isAsTyped = cursor && text.slice(cursor.word.start, cursor.word.end) === cursor.word.name;
  return isAsTyped && !(cursor.key && cursor.word.name.includes(':')) ? cursor : undefined;
}
