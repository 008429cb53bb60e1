// The tools of a prompt, before a scope is chosen or a value given.
import { LIMITS } from '../files/limits';
import type { Range, SourceFile } from '../files/source-file';
import { excerpt, msg } from '../i18n';
import type { Cause } from '../model/cause';
import { scalarText } from '../model/scalar-text';
import {
  findPlaceholders,
  indentAt,
  unknownWord,
  UNLISTED_TOOLS,
  type Placeholder,
  type PlaceholderStyle,
  type Scoped,
  type ToolDeclaration,
} from '../syntax/prompt';
import { BUILT_INS, isAboutTools } from './built-ins';
import { causeOf, invalid } from './causes';
import type { Definition } from './precedence';
import type { PromptSource, Sources } from './sources';

export interface ToolDefinition extends Definition {
  readonly file: SourceFile;
  /** Absent where a scope takes the tool away. */
  readonly tool?: ToolDeclaration;
}

/** Text as it is sent, or a placeholder as it was typed. */
export type Piece =
  string | { readonly variable: string; readonly typed: string; readonly indent: string };

export function toolDefinition(
  source: PromptSource,
  file: SourceFile,
  tool: Scoped<ToolDeclaration>,
): ToolDefinition {
  return { name: tool.name.name, at: file.at(tool.name), source, scope: tool.scope, file, tool };
}

export function toolDefinitionsOf({ all }: Sources): ToolDefinition[] {
  return all.flatMap((source) => [
    ...source.header.removedTools.map((word) => ({
      name: word.name,
      at: source.file.at(word),
      source,
      scope: word.scope,
      file: source.file,
    })),
    ...source.tools.map(({ file, tool }) => toolDefinition(source, file, tool)),
  ]);
}

/** Whether a tool may use the variable. Those that list the tools would contain themselves. */
export function isForTools(declared: ReadonlySet<string>, name: string): boolean {
  return (declared.has(name) || BUILT_INS.has(name)) && !isAboutTools(name);
}

/** A copy of the schema with each `description`, at any depth, replaced. */
export function mapDescriptions(node: unknown, replace: (text: string) => unknown): unknown {
  if (Array.isArray(node)) return node.map((item) => mapDescriptions(item, replace));
  if (typeof node !== 'object' || node === null) return node;
  return Object.fromEntries(
    Object.entries(node).map(([key, value]) => [
      key,
      key === 'description' && typeof value === 'string'
        ? replace(value)
        : mapDescriptions(value, replace),
    ]),
  );
}

/** A description, split at the placeholders that `takes` accepts. */
export function piecesOf(
  text: string,
  style: PlaceholderStyle,
  takes: (name: string) => boolean,
): Piece[] {
  const pieces: Piece[] = [];
  let kept = 0;
  const placeholders = findPlaceholders(text, { start: 0, end: text.length }, style);
  for (const { start, end, variable, isEscaped } of placeholders) {
    if (!takes(variable.name)) continue;
    const typed = text.slice(start, end);
    pieces.push(
      text.slice(kept, start - Number(isEscaped)),
      isEscaped ? typed : { variable: variable.name, typed, indent: indentAt(text, start) },
    );
    kept = end;
  }
  return [...pieces, text.slice(kept)].filter((piece) => piece !== '');
}

/** Those of its descriptions that are not escaped, where they stand in its file. */
export function placeholdersIn({
  tool,
  file,
  source,
}: Pick<ToolDefinition, 'tool' | 'file' | 'source'>): Placeholder[] {
  return (tool?.descriptions ?? []).flatMap((node) => {
    const found = findPlaceholders(
      node.typed,
      { start: 0, end: node.typed.length },
      source.header.style,
    ).filter(({ isEscaped }) => !isEscaped);
    if (found.length === 0) return [];
    const text = scalarText(file, node);
    const inFile = <T extends Range>(range: T): T => {
      const { start, end } = text.locate(range.start, range.end) ?? node;
      return { ...range, start, end };
    };
    return found.map((each) => ({ ...inFile(each), variable: inFile(each.variable) }));
  });
}

/** Names in `toolOrder` and `withoutTools` that no tool has. While some cannot be read, none is called unknown. */
export function toolNameCauses(
  { all, isPartial }: Sources,
  definitions: readonly ToolDefinition[],
): Cause[] {
  const root = all.at(-1);
  if (!root) return [];
  if (isPartial) return orderCauses(root);
  const names = new Set(definitions.flatMap(({ name, tool }) => (tool ? name : [])));
  const removals = all.flatMap(({ file, header }) =>
    header.removedTools
      .filter(({ name }) => !names.has(name))
      .slice(0, LIMITS.findingsPerRule)
      .map((word) => {
        const name = excerpt(word.name);
        const message = msg(
          '`{0}` names `{1}`, but the prompt has no such tool.',
          'withoutTools',
          name,
        );
        return causeOf(file, unknownWord(word, names, message, 'warning'));
      }),
  );
  return [...orderCauses(root, names), ...removals];
}

function orderCauses({ file, header }: PromptSource, names?: ReadonlySet<string>): Cause[] {
  const causes: Cause[] = [];
  const seen = new Set<string>();
  for (const word of header.settings.toolOrder) {
    const name = excerpt(word.name);
    if (seen.has(word.name)) {
      causes.push(invalid(file.at(word), msg('`{0}` stands twice in `toolOrder`.', name)));
    } else if (names && word.name !== UNLISTED_TOOLS && !names.has(word.name)) {
      const message = msg('`toolOrder` names `{0}`, but there is no such tool.', name);
      causes.push(causeOf(file, unknownWord(word, [...names, UNLISTED_TOOLS], message)));
    }
    seen.add(word.name);
    if (causes.length >= LIMITS.findingsPerRule) break;
  }
  return causes;
}
