// One opencode.json, checked as far as it decides what the model gets.
import { fieldOf, fieldsOf, scalarOf, stringOf, valueAt } from '../../syntax/data';
import type { DataDocument, DataFault, DataNode } from '../../syntax/data';
import { parseJson } from '../../syntax/json';
import { t } from '../../i18n';

const ACTIONS = ['allow', 'ask', 'deny'];
const STRING_OR_PLACEHOLDER = /"(?:[^"\\\n]|\\.)*"?|\{(?:env|file):[^{}\n]+\}/g;

export function parseConfig(text: string): DataDocument {
  if (text === '') return { faults: [] };
  // OpenCode fills placeholders in before it parses, so one may stand where a value should.
  const json = text.replace(STRING_OR_PLACEHOLDER, (match) =>
    match.startsWith('"') ? match : 'null'.padEnd(match.length),
  );
  const { root, faults } = parseJson(json, { comments: true, trailingCommas: true });
  return faults.length > 0 || !root ? { faults } : { root, faults: typeFaults(root) };
}

export function skillPathsOf(root: DataNode | undefined): DataNode | undefined {
  const skills = valueAt(root, 'skills');
  return skills?.kind === 'list' ? skills : valueAt(skills, 'paths');
}

function typeFaults(root: DataNode): DataFault[] {
  const fault = ({ start, end }: { start: number; end: number }, message: string): DataFault => {
    return { kind: 'syntax', start, end, message };
  };
  if (root.kind !== 'map') return [fault(root, t('The config must be a JSON object.'))];
  const lists = { instructions: valueAt(root, 'instructions'), paths: skillPathsOf(root) };
  const newer = fieldOf(root, 'permissions');
  return [
    ...Object.entries(lists).flatMap(([name, node]) =>
      node && !isStrings(node)
        ? fault(node, t('`{0}` must be {1}.', name, t('a list of strings')))
        : [],
    ),
    ...leavesOf(valueAt(root, 'permission'))
      .filter((node) => !isFilledLater(node) && !ACTIONS.includes(stringOf(node) ?? ''))
      .map((node) => fault(node, t('A permission must be `"allow"`, `"ask"` or `"deny"`.'))),
    ...(newer ? [fault(newer.key, t('This version takes `permission`, not `permissions`.'))] : []),
  ];
}

function isStrings(node: DataNode): boolean {
  if (node.kind !== 'list') return isFilledLater(node) && stringOf(node) === undefined;
  return node.items.every((item) => stringOf(item) !== undefined || isFilledLater(item));
}

function isFilledLater(node: DataNode): boolean {
  const isBare = scalarOf(node) === null;
  return isBare || /\{(?:env|file):/.test(stringOf(node) ?? '');
}

function leavesOf(node: DataNode | undefined): DataNode[] {
  if (node?.kind !== 'map') return node ? [node] : [];
  return fieldsOf(node).flatMap(({ value }) => leavesOf(value));
}
