// YAML as Codex reads it: libyaml's grammar, typed fields, and one attempt at repair.
import { fieldsOf, valueAt, type DataNode } from '../../syntax/data';
import { readYaml } from '../kit/libyaml';

/** Any scalar but null is taken as it was typed, so `1.10` is a string. */
export function textOf(node: DataNode | undefined): string {
  return node?.kind === 'scalar' && node.value !== null ? node.typed : '';
}

/** The first field that stands twice or has the wrong shape, any of which loses the skill. */
export function misshapenField(root: DataNode | undefined): string | undefined {
  const isEmpty = (node: DataNode): boolean =>
    node.kind === 'scalar' && node.style === 'plain' && !node.typed;
  const isScalar = (node: DataNode): boolean => node.kind === 'scalar';
  const shapes = [
    [root, 'name', isScalar],
    [root, 'description', isScalar],
    [root, 'metadata', (node: DataNode): boolean => node.kind === 'map' || isEmpty(node)],
    [valueAt(root, 'metadata'), 'short-description', isScalar],
  ] as const;
  return shapes.find(([parent, name, fits]) => {
    const [first, second] = fieldsOf(parent).filter((field) => field.name === name);
    return second !== undefined || (first !== undefined && !fits(first.value));
  })?.[1];
}

/** Puts quotes around each one-line value that holds `: ` or opens with an unpaired bracket. */
export function repaired(source: string): string {
  let blockIndent = Infinity;
  const lines = source.split('\n').map((line) => {
    const indent = line.search(/[^ ]|$/);
    if (indent > blockIndent || line.trim() === '') return line;
    const { head, value } = splitPair(line);
    blockIndent = /^[|>]/.test(value) ? indent : Infinity;
    return needsQuotes(value) ? `${head}'${value.replaceAll("'", "''")}'` : line;
  });
  return lines.join('\n');
}

/** Whether the repair mends a value that YAML trips on. */
export function isRepairable(value: string): boolean {
  return !/[\r\n]/.test(value) && needsQuotes(withoutComment(value));
}

function splitPair(line: string): { head: string; value: string } {
  const head = /^[^:]+:\s+/.exec(line)?.[0] ?? line;
  return { head, value: withoutComment(line.slice(head.length)) };
}

function withoutComment(value: string): string {
  return value.slice(0, value.search(/(?<!\S)#|$/)).trimEnd();
}

function needsQuotes(value: string): boolean {
  if (/^[|>'"]/.test(value)) return false;
  return /:\s/.test(value) || /^[@`]/.test(value) || (/^[[{]/.test(value) && !readYaml(value));
}
