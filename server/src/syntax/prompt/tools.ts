import { perFile, type Range } from '../../files/source-file';
import { msg } from '../../i18n';
import {
  fieldOf,
  fieldsOf,
  itemsOf,
  stringOf,
  toPlain,
  valueAt,
  type DataNode,
  type Field,
  type ScalarNode,
} from '../data';
import { parseJson } from '../json';
import { parseYaml } from '../yaml';
import { isUnset, ShapeReader } from './shapes';
import { conditionOf, type Condition } from './conditions';
import type { Named, PromptFault } from './syntax';

/** A function has the first three keys. A provider's own tool has a `type`, and is kept as it was written. */
export interface ToolSchema {
  readonly name?: string;
  readonly description?: string;
  readonly parameters?: unknown;
  readonly [key: string]: unknown;
}

/** Its range is all that declares the tool. */
export interface ToolDeclaration extends Range {
  readonly name: Named;
  readonly schema: ToolSchema;
  /** As the variables that list the tools show it. No API reads that text, so it is not adapted to one. */
  readonly listed: ToolSchema;
  readonly parameters?: DataNode;
  /** Its own and those in its parameters, in which variables are filled in. */
  readonly descriptions: readonly ScalarNode[];
  readonly conditions: readonly Condition[];
}

/** In `toolOrder`, the place of the tools that it does not name. */
export const UNLISTED_TOOLS = '<unlisted-tools>';

const KEYWORDS = ['when', 'unless'] as const;
/** What a provider reads beside a function's three keys. Other keys, such as MCP's, it would refuse. */
const PROVIDER_KEYS = [
  'strict',
  'cache_control',
  'defer_loading',
  'input_examples',
  'allowed_callers',
  'eager_input_streaming',
];
const NO_PARAMETERS = { type: 'object', properties: {} };
const PARAMETER_KEYS = ['parameters', 'input_schema', 'inputSchema'];
const FILLED_KEYS = ['description', ...PARAMETER_KEYS, ...PROVIDER_KEYS];

/** The tools in one entry: a schema in Preamble's, Anthropic's, OpenAI's or MCP's shape, or a list. */
export function readTools(reader: ShapeReader, entry: DataNode): ToolDeclaration[] {
  const list = entry.kind === 'list' ? entry : !fieldOf(entry, 'name') && valueAt(entry, 'tools');
  if (list) return reader.items(list).flatMap((item) => readTools(reader, item));
  const type = valueAt(entry, 'type');
  const isWrappedCustom = stringOf(type) === 'custom' && !fieldOf(entry, 'name');
  const tool =
    valueAt(entry, 'function') ?? (isWrappedCustom ? valueAt(entry, 'custom') : undefined) ?? entry;
  const parameters = PARAMETER_KEYS.map((key) => valueAt(tool, key)).find((node) => !isUnset(node));
  // Anthropic calls a function `custom`. OpenAI's tool of that type takes text, and no parameters.
  const isCustom = !parameters && stringOf(type) === 'custom' && !fieldOf(entry, 'function');
  const isProviders =
    tool === entry &&
    !(parameters && fieldOf(tool, 'name')) &&
    !/^(?:function|custom|object|)$/.test(stringOf(type) ?? '');
  const name = valueAt(tool, 'name') ?? (isProviders ? type : undefined);
  if (name?.kind !== 'scalar' || !stringOf(name)) {
    return reader.fault(name ?? entry, msg('A tool needs a `name` that is text.')) ?? [];
  }
  if (parameters && parameters.kind !== 'map') {
    reader.fault(parameters, msg("A tool's parameters must be a JSON Schema object."));
  }
  const fields = [...new Set([entry, tool])].flatMap(fieldsOf);
  const keeping = (keeps: (key: string) => boolean): ToolSchema =>
    Object.fromEntries(
      fields
        .filter((field) => keeps(field.name))
        .map((field) => [field.name, toPlain(field.value)]),
    );
  const listed = isProviders
    ? keeping((key) => !KEYWORDS.some((word) => word === key))
    : {
        name: name.typed,
        description: reader.scalar(fieldOf(tool, 'description'))?.typed ?? '',
        parameters: toPlain(parameters) ?? NO_PARAMETERS,
        ...keeping((key) => PROVIDER_KEYS.includes(key)),
      };
  const needsClosing = !isProviders && !parameters && listed.strict === true;
  const schema = isCustom
    ? customOf(listed, valueAt(tool, 'format'))
    : needsClosing
      ? { ...listed, parameters: { ...NO_PARAMETERS, required: [], additionalProperties: false } }
      : listed;
  const conditions = KEYWORDS.flatMap((keyword) =>
    reader.words(fieldOf(entry, keyword)).map((word) => conditionOf(keyword, word)),
  );
  const descriptions = isProviders
    ? descriptionsAmong(fields)
    : descriptionsAmong(fields.filter(({ name: key }) => FILLED_KEYS.includes(key)));
  const { start, end } = entry;
  return [
    { name: reader.wordOf(name), schema, listed, parameters, descriptions, conditions, start, end },
  ];
}

/** In the shape of the Responses API, where a grammar is not nested as in Chat Completions. */
function customOf(
  { name, description, defer_loading, allowed_callers }: ToolSchema,
  format: DataNode | undefined,
): ToolSchema {
  const grammar = toPlain(valueAt(format, 'grammar')) as object | undefined;
  const flat = grammar ? { type: 'grammar', ...grammar } : toPlain(format);
  return { type: 'custom', name, description, format: flat, defer_loading, allowed_callers };
}

function descriptionsAmong(fields: readonly Field[]): ScalarNode[] {
  const inside = (node: DataNode): ScalarNode[] => [
    ...itemsOf(node).flatMap(inside),
    ...descriptionsAmong(fieldsOf(node)),
  ];
  return fields.flatMap(({ name, value }) =>
    name === 'description' && value.kind === 'scalar' ? value : inside(value),
  );
}

export interface ToolFile {
  readonly tools: readonly ToolDeclaration[];
  readonly faults: readonly PromptFault[];
}

export const toolFileOf = perFile(({ path, text }): ToolFile => {
  const reader = new ShapeReader(text);
  const { root, faults } = /\.json$/i.test(path) ? parseJson(text) : parseYaml(text);
  const tools = root && !isUnset(root) ? readTools(reader, root) : [];
  // Faults of shape in a broken file only repeat that it is broken.
  if (faults.length > 0) reader.faults.length = 0;
  reader.noteSyntax(faults, (message) => msg('This file of tools cannot be read. {0}', message));
  return { tools, faults: reader.faults };
});
