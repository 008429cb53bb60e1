// The stored form of a baseline.
import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { perFile, type SourceFile } from '../../files/source-file';
import { msg, type Message } from '../../i18n';
import { groupBy, indexBy, sum } from '../../lists';
import { SEVERITIES, type Severity } from '../../model/cause';
import { describeFault } from '../../model/unreadable';
import { scalarOf, stringOf, valueAt, type DataNode, type ListNode } from '../../syntax/data';
import { parseJson } from '../../syntax/json';

const VERSION = 2;

export interface Accepted {
  /** From the project's root. */
  readonly path: string;
  readonly rule: string;
  readonly text: string;
  readonly count: number;
  /** Absent, as is the size, from an entry that was written in version 1. */
  readonly severity?: Severity;
  readonly size?: number;
}

export interface Baseline {
  readonly version: number;
  readonly entries: readonly Accepted[];
  /** By `keyOf`. */
  readonly byKey: ReadonlyMap<string, readonly Accepted[]>;
  readonly file: SourceFile;
  /** Where the entries stand in the file. */
  readonly list: ListNode;
  readonly nodes: ReadonlyMap<Accepted, DataNode>;
}

export function keyOf({ path, rule, text }: Accepted): string {
  return `${path}\n${rule}\n${text}`;
}

/** Or why it is none. The reason quotes nothing, since a config can name any file. */
export function readBaseline(files: Files, path: string): Baseline | Message {
  const file = files.read(path);
  return file.fault ? describeFault(file) : parseBaseline(file);
}

const parseBaseline = perFile((file): Baseline | Message => {
  const lineOf = ({ start }: { start: number }): number => file.positionAt(start).line + 1;
  const { root, faults } = parseJson(file.text);
  if (faults[0]) return msg('Line {0}: {1}', lineOf(faults[0]), faults[0].message);
  const [version, list] = [scalarOf(valueAt(root, 'version')), valueAt(root, 'findings')];
  if (list?.kind !== 'list') return msg('It has no list of `findings`.');
  if (version !== 1 && version !== VERSION)
    return msg('Its `version` is not 1 or 2. A later release of Preamble may have written it.');
  const nodes = new Map<Accepted, DataNode>();
  for (const node of list.items) {
    const entry = entryIn(node);
    if (!entry) return msg('The entry on line {0} has a missing or wrong field.', lineOf(node));
    nodes.set(entry, node);
  }
  const entries = [...nodes.keys()];
  return { version, entries, byKey: indexBy(entries, keyOf), file, list, nodes };
});

function entryIn(node: DataNode): Accepted | undefined {
  const [path, rule, text = ''] = ['path', 'rule', 'text'].map((key) =>
    stringOf(valueAt(node, key)),
  );
  const [count = 1, size, level] = ['count', 'size', 'severity'].map((key) =>
    scalarOf(valueAt(node, key)),
  );
  const severity = SEVERITIES.find((each) => each === level);
  if (!path || !rule || severity !== level || typeof count !== 'number') return undefined;
  if (size !== undefined && typeof size !== 'number') return undefined;
  return { path, rule, text, count, severity, size };
}

function wholeKeyOf(entry: Accepted): string {
  return `${keyOf(entry)}\n${entry.severity}\n${entry.size}`;
}

export function inOrder(a: Accepted, b: Accepted): number {
  return paths.compareCodeUnits(wholeKeyOf(a), wholeKeyOf(b));
}

export function baselineText(entries: readonly Accepted[]): string {
  const findings = groupBy(entries, wholeKeyOf)
    .map((same) => ({ ...same[0], count: sum(same.map(({ count }) => count)) }))
    .sort(inOrder);
  return `${JSON.stringify({ version: VERSION, findings }, undefined, 2)}\n`;
}
