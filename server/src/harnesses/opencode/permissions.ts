// Which skills the default agent may use. The last rule that matches decides.
import type { Link } from '../../model/cause';
import { fieldsOf, scalarOf, stringOf, valueAt, type DataNode } from '../../syntax/data';
import { parseJson } from '../../syntax/json';
import type { Session } from '../../model/harness';
import { linkInto, valueOf, type Config, type Layer } from './config';

export interface Rule {
  readonly pattern: string;
  readonly denies: boolean;
  /** The file or variable that holds it. */
  readonly label: string;
  readonly link?: Link;
}

/** By tool, then by pattern. A key that is set again keeps its first place, as in any object. */
type Table = Map<string, Rule | Map<string, Rule>>;

export function skillRulesOf(session: Session, { layers }: Config): Rule[] {
  const agent = layers
    .map(({ root }) => stringOf(valueAt(root, 'default_agent')))
    .findLast(Boolean);
  const variable = { label: '`OPENCODE_PERMISSION`' };
  const extra = parseJson(session.env.OPENCODE_PERMISSION ?? '{}');
  return [[], ['agent', agent ?? 'build']].flatMap((keys) => {
    const table: Table = new Map();
    for (const layer of layers) addTools(table, layer, valueAt(layer.root, ...keys, 'tools'));
    for (const layer of layers)
      merge(session, table, layer, valueAt(layer.root, ...keys, 'permission'));
    if (keys.length === 0 && extra.faults.length === 0) merge(session, table, variable, extra.root);
    return [...table]
      .filter(([tool]) => matches(tool, 'skill'))
      .flatMap(([, rules]) => (rules instanceof Map ? [...rules.values()] : rules));
  });
}

export function denialOf(rules: readonly Rule[], name: string): Rule | undefined {
  const rule = rules.findLast(({ pattern }) => matches(pattern, name));
  return rule?.denies ? rule : undefined;
}

function ruleOf(layer: Layer, pattern: string, node: DataNode, denies: boolean): Rule {
  return { pattern, denies, label: layer.label, link: linkInto(layer, node) };
}

/** The older way to say it: `"tools": {"skill": false}`. */
function addTools(table: Table, layer: Layer, tools: DataNode | undefined): void {
  for (const { name, value } of fieldsOf(tools)) {
    table.set(name, ruleOf(layer, '*', value, scalarOf(value) === false));
  }
}

function merge(
  session: Session,
  table: Table,
  layer: Layer,
  permission: DataNode | undefined,
): void {
  const rule = (pattern: string, node: DataNode): Rule =>
    ruleOf(layer, pattern, node, valueOf(session, node) === 'deny');
  if (permission?.kind === 'scalar') table.set('*', rule('*', permission));
  for (const { name: tool, value } of fieldsOf(permission)) {
    const earlier = table.get(tool);
    const byPattern = earlier instanceof Map ? earlier : new Map<string, Rule>();
    for (const field of fieldsOf(value)) byPattern.set(field.name, rule(field.name, field.value));
    table.set(tool, value.kind === 'map' ? byPattern : rule('*', value));
  }
}

/** `*` is any text and `?` any character. A regular expression could backtrack without end. */
function matches(pattern: string, text: string): boolean {
  if (pattern.endsWith(' *') && pattern.slice(0, -2) === text) return true;
  let [at, from, star, resume] = [0, 0, -1, 0];
  while (from < text.length) {
    if (pattern[at] === '*') [star, resume] = [at++, from];
    else if (pattern[at] === '?' || pattern[at] === text[from]) [at, from] = [at + 1, from + 1];
    else if (star >= 0) [at, from] = [star + 1, ++resume];
    else return false;
  }
  return !/[^*]/.test(pattern.slice(at));
}
