import { perFile, type Range } from '../../files/source-file';
import { t } from '../../i18n';
import { fieldOf, stringOf, toPlain, valueAt, type DataNode } from '../data';
import { parseJson } from '../json';
import { parseYaml } from '../yaml';
import { isUnset, ShapeReader } from './shapes';
import type { Named, PromptFault } from './syntax';

export interface ToolSchema {
  readonly name: string;
  readonly description: string;
  readonly parameters: unknown;
}

/** Its range is all that declares the tool. */
export interface ToolDeclaration extends Range {
  readonly name: Named;
  readonly schema: ToolSchema;
}

/** In `toolOrder`, the place of the tools that it does not name. */
export const UNLISTED_TOOLS = '<unlisted-tools>';

const PARAMETER_KEYS = ['parameters', 'input_schema', 'inputSchema'];

/** The tools in one entry: a schema in Preamble's, Anthropic's, OpenAI's or MCP's shape, or a list. */
export function readTools(reader: ShapeReader, entry: DataNode): ToolDeclaration[] {
  const list = entry.kind === 'list' ? entry : !fieldOf(entry, 'name') && valueAt(entry, 'tools');
  if (list) return reader.items(list).flatMap((item) => readTools(reader, item));
  const tool = valueAt(entry, 'function') ?? entry;
  const name = valueAt(tool, 'name');
  if (name?.kind !== 'scalar' || !stringOf(name)) {
    return reader.fault(name ?? entry, t('A tool needs a `name` that is text.')) ?? [];
  }
  const parameters = PARAMETER_KEYS.map((key) => valueAt(tool, key)).find((node) => !isUnset(node));
  if (parameters && parameters.kind !== 'map') {
    reader.fault(parameters, t("A tool's parameters must be a JSON Schema object."));
  }
  const schema = {
    name: name.typed,
    description: reader.scalar(fieldOf(tool, 'description'))?.typed ?? '',
    parameters: toPlain(parameters) ?? { type: 'object', properties: {} },
  };
  return [{ name: reader.wordOf(name), schema, start: entry.start, end: entry.end }];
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
  reader.noteSyntax(faults, (message) => t('This file of tools cannot be read. {0}', message));
  return { tools, faults: reader.faults };
});
