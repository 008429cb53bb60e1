import type { Schema, Validator } from '@cfworker/json-schema';
import metaSchema from 'ajv/dist/refs/json-schema-draft-07.json';
import type { Range } from '../../files/source-file';
import { excerpt, joined, msg, t } from '../../i18n';
import { distinctBy } from '../../lists';
import { didYouMeanAny } from '../../model/candidates';
import type { Report } from '../../model/finding';
import { isNamedByUser } from '../../model/request-tools';
import { faultsOfTool, type ToolFault } from '../../model/tool-faults';
import { jsonSchema } from '../../packages';
import { promptOf } from '../../prompt/prompt';
import { fieldOf, itemsOf, stringOf, toPlain, valueAt, type DataNode } from '../../syntax/data';
import { allNearest } from '../../syntax/nearest';
import type { ToolDeclaration } from '../../syntax/prompt';
import { inFile } from '../example';
import type { Rule } from '../rule';
import { reportsOf } from '../shared/reports';

const TYPES = metaSchema.definitions.simpleTypes.enum;
const withType = (type: string): string =>
  `---\ntools:\n  - name: tides\n    parameters:\n      type: object\n      properties: { port: { type: ${type} } }\n---\nBe brief.`;

let validator: Validator | undefined;

export const promptTool: Rule = {
  id: 'prompt/tool',
  severities: ['warning', 'info'],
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
    const reports = distinctBy(tools, ({ start }) => start)
      .flatMap(faultsOf)
      .map(({ range, message, near, isDisputed }): Report => {
        const at = file.at(range);
        const { advice, fixes } = didYouMeanAny(at, near, (meant) => JSON.stringify(meant));
        const severity = isDisputed ? 'info' : 'warning';
        return { at, severity, message: joined(message, advice), harnesses: ['prompt'], fixes };
      });
    return [...reportsOf(losses, 'tool'), ...reports];
  },
};

interface Fault extends Pick<ToolFault, 'message' | 'isDisputed'> {
  readonly range: Range;
  readonly near: readonly string[];
}

function faultsOf({ name, parameters, schema }: ToolDeclaration): Fault[] {
  const refused = (isNamedByUser(schema) ? faultsOfTool(schema) : []).map((fault): Fault => {
    const [top, ...keys] = fault.path;
    if (top === 'name' || !parameters) return { ...fault, range: name, near: [] };
    const node = nodeAt(parameters, keys);
    const key =
      fault.isKey && fieldOf(nodeAt(parameters, keys.slice(0, -1)), keys.at(-1) ?? '')?.key;
    const near = allNearest(stringOf(node) ?? '', fault.candidates ?? []);
    return { ...fault, range: key || node, near };
  });
  const invalid = parameters?.kind === 'map' ? invalidIn(parameters) : [];
  return distinctBy([...invalid, ...refused], ({ range }) => range.start);
}

function nodeAt(top: DataNode, keys: readonly string[]): DataNode {
  return keys.reduce((node, key) => valueAt(node, key) ?? itemsOf(node)[Number(key)] ?? node, top);
}

/** The innermost values that JSON Schema's own schema rejects. */
function invalidIn(parameters: DataNode): Fault[] {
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
      const node = nodeAt(parameters, keys);
      const near = keys.includes('type', -2) ? allNearest(stringOf(node) ?? '', TYPES, 3) : [];
      const message = msg('This is not valid JSON Schema for `{0}`.', excerpt(keys.join('.')));
      return { range: node, message, near };
    });
}
