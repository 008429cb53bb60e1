import type { Schema, Validator } from '@cfworker/json-schema';
import metaSchema from 'ajv/dist/refs/json-schema-draft-07.json';
import { excerpt, joined, msg, t } from '../../i18n';
import { distinctBy } from '../../lists';
import { changeTo } from '../../model/cause';
import type { Report } from '../../model/finding';
import { jsonSchema } from '../../packages';
import { promptOf } from '../../prompt/prompt';
import {
  fieldOf,
  fieldsOf,
  itemsOf,
  scalarOf,
  stringOf,
  toPlain,
  valueAt,
  type DataNode,
} from '../../syntax/data';
import { nearest } from '../../syntax/nearest';
import { didYouMean, faultAt, type PromptFault, type ToolDeclaration } from '../../syntax/prompt';
import { inFile } from '../example';
import type { Rule } from '../rule';
import { reportsOf } from '../shared/reports';

const TOOL_NAME = /^[\w-]{1,64}$/;
const TYPES = metaSchema.definitions.simpleTypes.enum;
const withType = (type: string): string =>
  `---\ntools:\n  - name: tides\n    parameters:\n      type: object\n      properties: { port: { type: ${type} } }\n---\nBe brief.`;

let validator: Validator | undefined;

export const promptTool: Rule = {
  id: 'prompt/tool',
  severities: ['warning'],
  example: inFile('trip.system.md', withType('strng'), withType('string')),
  explain: () => ({
    what: t(
      'A tool has a name or a schema that a provider would refuse, or an undeclared variable in a description.',
    ),
    why: t(
      'The prompt still renders. The request then fails, or the model gets a tool that it cannot call well.',
    ),
    fix: t('Correct what the message names.'),
  }),
  check({ file, losses, renderers }) {
    if (!file) return reportsOf(losses, 'tool');
    const tools = renderers
      .flatMap(({ session }) => promptOf(session).tools)
      .flatMap((definition) => (definition.file.path === file.path && definition.tool) || []);
    const faults = distinctBy(tools, ({ start }) => start).flatMap(faultsOf);
    const reports = faults.map((fault): Report => {
      const { meant } = fault;
      const at = file.at(fault);
      const message = joined(fault.message, meant && didYouMean(meant));
      const fixes = meant ? [changeTo(at, JSON.stringify(meant), meant)] : [];
      return { at, severity: 'warning', message, harnesses: ['prompt'], fixes };
    });
    return [...reportsOf(losses, 'tool'), ...reports];
  },
};

function faultsOf({ name, parameters, schema }: ToolDeclaration): PromptFault[] {
  const badName = msg(
    "Providers take only 1 to 64 ASCII letters, digits, `_` and `-` as a tool's name.",
  );
  const faults = TOOL_NAME.test(name.name) ? [] : [faultAt(name, badName)];
  if (parameters?.kind !== 'map') return faults;
  const type = valueAt(parameters, 'type');
  const combiner = ['anyOf', 'oneOf', 'allOf'].map((key) => fieldOf(parameters, key)).find(Boolean);
  const top = type && stringOf(type) !== 'object' ? type : combiner?.key;
  if (top)
    faults.push(
      faultAt(top, msg('Providers take only one schema of `type: object` as parameters.')),
    );
  const all = [
    ...faults,
    ...invalidIn(parameters),
    ...refusedIn(parameters, schema.strict === true),
  ];
  return distinctBy(all, ({ start }) => start);
}

/** The innermost values that JSON Schema's own schema rejects. */
function invalidIn(parameters: DataNode): PromptFault[] {
  validator ??= new (jsonSchema().Validator)(structuredClone(metaSchema) as Schema, '7', false);
  const places = validator
    .validate(toPlain(parameters))
    .errors.map(({ instanceLocation }) => instanceLocation);
  return [...new Set(places)]
    .filter((place) => !places.some((other) => other.startsWith(`${place}/`)))
    .map((place) => {
      const keys = place
        .split('/')
        .slice(1)
        .map((key) => decodeURI(key).replaceAll('~1', '/').replaceAll('~0', '~'));
      const node = keys.reduce(
        (parent, key) => valueAt(parent, key) ?? itemsOf(parent)[Number(key)] ?? parent,
        parameters,
      );
      const meant = keys.includes('type', -2) ? nearest(stringOf(node) ?? '', TYPES, 3) : undefined;
      const message = msg('This is not valid JSON Schema for `{0}`.', excerpt(keys.join('.')));
      return { ...faultAt(node, message), meant };
    });
}

/** What is valid JSON Schema, and still fails. */
function refusedIn(node: DataNode, isStrict: boolean): PromptFault[] {
  if (node.kind !== 'map') return [];
  const [type, properties] = [valueAt(node, 'type'), fieldsOf(valueAt(node, 'properties'))];
  const names = properties.map(({ name }) => name);
  const required = itemsOf(valueAt(node, 'required'));
  const isOpen = ['allOf', 'anyOf', 'oneOf', '$ref', 'patternProperties'].some((key) =>
    fieldOf(node, key),
  );
  const faults: PromptFault[] = (
    isOpen || !(type ?? fieldOf(node, 'properties')) ? [] : required
  ).flatMap((item) => {
    const name = stringOf(item);
    if (name === undefined || names.includes(name)) return [];
    const message = msg('`{0}` is required, but is not among the `properties`.', excerpt(name));
    return { ...faultAt(item, message), meant: nearest(name, names) };
  });
  if (type && stringOf(type) === 'array' && !fieldOf(node, 'items')) {
    faults.push(faultAt(type, msg('OpenAI refuses an array without `items`.')));
  }
  if (
    isStrict &&
    type &&
    stringOf(type) === 'object' &&
    scalarOf(valueAt(node, 'additionalProperties')) !== false
  ) {
    faults.push(
      faultAt(type, msg('With `strict`, every object needs `additionalProperties: false`.')),
    );
  }
  const inner = [
    ...properties.map(({ value }) => value),
    ...['$defs', 'definitions'].flatMap((key) =>
      fieldsOf(valueAt(node, key)).map(({ value }) => value),
    ),
    ...['anyOf', 'oneOf', 'allOf'].flatMap((key) => itemsOf(valueAt(node, key))),
    ...[valueAt(node, 'items') ?? []].flat(),
  ];
  return [...faults, ...inner.flatMap((each) => refusedIn(each, isStrict))];
}
