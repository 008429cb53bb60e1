// Claude Code's own reading of frontmatter, in skills, commands and instruction files alike.
import { fieldOf, scalarOf, toPlain, type DataDocument, type DataNode } from '../../syntax/data';
import { skillDocument } from '../../syntax/skill';
import { parseYaml } from '../../syntax/yaml';
import { perFile, type Range, type SourceFile } from '../../files/source-file';
import { splitAtCommas } from '../kit/globs';

export interface Block {
  /** The first `---` after the opening one, wherever in a line it stands. */
  readonly close: Range;
  readonly yaml: Range;
  readonly bodyStart: number;
}

const FIELD = /^([a-zA-Z_-]+):\s+(\S.*)$/;
const QUOTED = /^(?:".*"|'.*')$/;
const NEEDS_QUOTES = /[{}[\]*&#!|>%@`]|: /;
const NOT_WITH_CRLF = /^(?:[&!|>]|\*\w|\[.*[^\]]$)|\s#/;

export const blockOf = perFile(({ text }): Block | undefined => {
  const opening = /^---\s*\n/.exec(text)?.[0];
  const close = opening === undefined ? -1 : text.indexOf('---', opening.length);
  if (opening === undefined || close < 0) return undefined;
  return {
    close: { start: close, end: close + 3 },
    yaml: { start: opening.length, end: close },
    bodyStart: text.length - text.slice(close + 3).trimStart().length,
  };
});

/** The YAML as read, or as read after a repair. With faults, no field counts. */
export const yamlOf = perFile((file): DataDocument => {
  const block = blockOf(file);
  if (!block) return { faults: [] };
  // The same block, if it is sound, has been parsed already.
  const { frontmatter, yamlFaults, fields } = skillDocument(file);
  if (
    fields.length > 0 &&
    yamlFaults.length === 0 &&
    frontmatter?.close?.start === block.close.start
  ) {
    return {
      root: { kind: 'map', fields, start: block.yaml.start, end: block.yaml.end },
      faults: [],
    };
  }
  const source = file.text.slice(block.yaml.start, block.yaml.end);
  const first = parseYaml(source);
  if (isAccepted(first)) return { root: first.root, faults: [] };
  for (const lines of repairsOf(source)) {
    const second = parseYaml(lines.map(repairLine).join('\n'));
    if (isAccepted(second)) return { root: second.root, faults: [] };
  }
  return { faults: first.faults };
});

/** A field's value. Its range is not one in the file. */
export function valueOf(file: SourceFile, name: string): DataNode | undefined {
  return fieldOf(yamlOf(file).root, name)?.value;
}

/** A field of any type, as JavaScript would print it. */
export function printed(file: SourceFile, name: string): string {
  const print = (node: DataNode | undefined): string => {
    if (node?.kind === 'list') return node.items.map(print).join();
    return node?.kind === 'map' ? '[object Object]' : String(scalarOf(node) ?? '');
  };
  return print(valueOf(file, name));
}

/** The globs of `paths`. With none, the file is not conditional. */
export function conditionOf(file: SourceFile): string[] {
  const globs = [toPlain(valueOf(file, 'paths'))]
    .flat()
    .filter((item) => typeof item === 'string')
    .flatMap(splitAtCommas);
  return globs.every((glob) => /^(?:\*\*)?(?:\/\*\*)?$/.test(glob)) ? [] : globs;
}

function isAccepted({ faults }: DataDocument): boolean {
  return faults.every(({ kind }) => kind === 'duplicate-key');
}

/** A line that ends in CRLF is quoted only at a second attempt, which some values rule out. */
function repairsOf(source: string): string[][] {
  const [withEndings, bare] = [source.split('\n'), source.split(/\r?\n/)];
  const isRuledOut = bare.some((line) => NOT_WITH_CRLF.test(FIELD.exec(line)?.[2] ?? ''));
  return source.includes('\r') && !isRuledOut ? [withEndings, bare] : [withEndings];
}

/** Turns leading tabs to spaces, and quotes a top-level value that holds a YAML indicator. */
function repairLine(line: string): string {
  const [, key, value = ''] = FIELD.exec(line) ?? [];
  if (key === undefined) return line.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length));
  const isList = value.startsWith('[') && value.endsWith(']') && isAccepted(parseYaml(value));
  if (isList || QUOTED.test(value) || !NEEDS_QUOTES.test(value)) return line;
  return `${key}: ${JSON.stringify(value)}`;
}
