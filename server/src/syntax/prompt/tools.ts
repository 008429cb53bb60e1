import { perFile, type Range } from '../../files/source-file';
import { msg } from '../../i18n';
import { fieldOf, fieldsOf, stringOf, toPlain, valueAt, type DataNode } from '../data';
import { parseJson } from '../json';
import { parseYaml } from '../yaml';
import { isUnset, ShapeReader } from './shapes';
import type { Condition } from './markers';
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
  readonly parameters?: DataNode;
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
const PARAMETER_KEYS = ['parameters', 'input_schema', 'inputSchema'];

/** The tools in one entry: a schema in Preamble's, Anthropic's, OpenAI's or MCP's shape, or a list. */
export function readTools(reader: ShapeReader, entry: DataNode): ToolDeclaration[] {
  const list = entry.kind === 'list' ? entry : !fieldOf(entry, 'name') && valueAt(entry, 'tools');
  if (list) return reader.items(list).flatMap((item) => readTools(reader, item));
  const tool = valueAt(entry, 'function') ?? entry;
  const parameters = PARAMETER_KEYS.map((key) => valueAt(tool, key)).find((node) => !isUnset(node));
  const type = valueAt(entry, 'type');
  const isProviders =
    tool === entry && !parameters && !/^(?:function|custom|object|)$/.test(stringOf(type) ?? '');
  const name = valueAt(tool, 'name') ?? (isProviders ? type : undefined);
  if (name?.kind !== 'scalar' || !stringOf(name)) {
    return reader.fault(name ?? entry, msg('A tool needs a `name` that is text.')) ?? [];
  }
  if (parameters && parameters.kind !== 'map') {
    reader.fault(parameters, msg("A tool's parameters must be a JSON Schema object."));
  }
  const kept = [...new Set([entry, tool])]
    .flatMap(fieldsOf)
    .filter(({ name: key }) =>
      isProviders ? !KEYWORDS.some((word) => word === key) : PROVIDER_KEYS.includes(key),
    );
  const schema = {
    ...(!isProviders && {
      name: name.typed,
      description: reader.scalar(fieldOf(tool, 'description'))?.typed ?? '',
      parameters: toPlain(parameters) ?? { type: 'object', properties: {} },
    }),
    ...Object.fromEntries(kept.map((field) => [field.name, toPlain(field.value)])),
  };
  const conditions = KEYWORDS.flatMap((keyword) =>
    reader.words(fieldOf(entry, keyword)).map((word) => conditionOf(keyword, word)),
  );
  return [
    {
      name: reader.wordOf(name),
      schema,
      parameters,
      conditions,
      start: entry.start,
      end: entry.end,
    },
  ];
}

/** `name`, or `name:text`, as in a marker. */
function conditionOf(keyword: Condition['keyword'], { name: typed, start, end }: Named): Condition {
  const colon = typed.indexOf(':');
  const name = colon < 0 ? typed : typed.slice(0, colon);
  const variable = { name, start, end: start + name.length };
  const equals =
    colon < 0 ? undefined : { name: typed.slice(colon + 1), start: variable.end + 1, end };
  return { keyword, variable, equals, start, end };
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
