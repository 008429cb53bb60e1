// libyaml, which Rust and Python programs read YAML with, where it departs from YAML 1.2.
import type { DataDocument } from '../../syntax/data';
import { parseYaml } from '../../syntax/yaml';

/** A value that goes on at the margin. libyaml allows it, YAML 1.2 does not. */
const OPEN_VALUE = /^[\w-]+:[ \t]+(?:"(?:[^"\\]|\\[^])*"|'(?:[^']|'')*'|\[[^[\]]*\]|\{[^{}]*\})/gm;
const UNPRINTABLE = /[^\t\n\r -~\x85\xa0-\ufffd\u{10000}-\u{10ffff}]/u;

/** Nothing if libyaml would refuse it. It lets a key stand twice. Ranges are not the source's. */
export function readYaml(source: string): DataDocument | undefined {
  if (UNPRINTABLE.test(source)) return undefined;
  const spaced = source.replace(OPEN_VALUE, (pair) => `${pair.replaceAll('\n', '\n ')} `);
  const document = parseYaml(spaced);
  return document.faults.every(({ kind }) => kind === 'duplicate-key') ? document : undefined;
}

export function firstUnprintable(source: string): number {
  return source.search(UNPRINTABLE);
}
