// The frontmatter of a prompt file.
import type { Range, SourceFile } from '../../files/source-file';
import { excerpt, joined, msg } from '../../i18n';
import { fieldOf, fieldsOf, valueAt, type DataNode, type Field, type ScalarNode } from '../data';
import { frontmatterOf, hasLoneCarriageReturns, type Frontmatter } from '../frontmatter';
import { isSkillFileName } from '../skill';
import { parseYaml } from '../yaml';
import { BRACKETS, type PlaceholderStyle } from './placeholders';
import { isUnset, ShapeReader } from './shapes';
import { isVariableName, unknownWord, type Named, type PromptFault } from './syntax';
import { readTools, type ToolDeclaration } from './tools';

export const HEADER_KEYS = [
  'description',
  'include',
  'variables',
  'scopes',
  'tools',
  'toolOrder',
  'placeholders',
  'contextHeader',
  'includeRuntimeContext',
  'budget',
] as const;
export const VARIABLE_KEYS = ['default', 'description', 'values'] as const;
export const SCOPE_KEYS = ['variables', 'extends', 'tools', 'withoutTools'] as const;

export interface VariableDeclaration {
  readonly name: Named;
  readonly scope?: string;
  readonly default?: Range & { readonly value: string | readonly string[] };
  readonly description?: string;
  readonly values?: readonly string[];
  /** Its entry, and the `variables` that holds it. */
  readonly field: Field;
  readonly parent: Field;
}

export interface ScopeDeclaration {
  readonly name: Named;
  readonly extends?: Named;
  readonly field: Field;
}

/** The keys that count only in the file that is rendered. */
export interface Settings {
  readonly toolOrder: readonly Named[];
  readonly contextHeader?: ScalarNode;
  /** The `false` of `includeRuntimeContext`. */
  readonly contextsOff?: ScalarNode;
  readonly budget?: ScalarNode & { readonly bytes: number };
  readonly faults: readonly PromptFault[];
}

export type Scoped<T> = T & { readonly scope?: string };

export interface Header {
  readonly frontmatter?: Frontmatter;
  readonly root?: DataNode;
  readonly includes: readonly Named[];
  readonly variables: readonly VariableDeclaration[];
  readonly scopes: readonly ScopeDeclaration[];
  readonly tools: readonly Scoped<ToolDeclaration>[];
  readonly toolFiles: readonly Scoped<Named>[];
  readonly removedTools: readonly Scoped<Named>[];
  readonly style: PlaceholderStyle;
  readonly settings: Settings;
  /** Whether it could not be read whole, so that what it declares is not known for sure. */
  readonly isBroken: boolean;
  readonly faults: readonly PromptFault[];
}

/** Other programs read these keys too, in their own ways. */
const SHARED_KEYS: readonly string[] = ['description', 'tools'];

/** A template's frontmatter is its own program's, unless it has a key that only Preamble knows. */
export function readHeader(file: SourceFile, isTemplate: boolean): Header {
  const own = new ShapeReader(file.text);
  const { frontmatter, root: block } = readBlock(file, own);
  const isForeign =
    isTemplate && !HEADER_KEYS.some((key) => !SHARED_KEYS.includes(key) && fieldOf(block, key));
  const [reader, root] = isForeign ? [new ShapeReader(file.text), undefined] : [own, block];
  const syntaxFaults = [...reader.faults];
  const field = (name: (typeof HEADER_KEYS)[number]): Field | undefined => fieldOf(root, name);
  // A skill that is a template has the fields of a skill too.
  if (!isSkillFileName(file.path)) reader.warnOfUnknownKeys(fieldsOf(root), HEADER_KEYS);
  const scopes = reader.fields(field('scopes')).map((scope) => readScope(reader, scope));
  const toolEntries = [
    { scope: undefined, owner: root },
    ...scopes.map(({ name, field }) => ({ scope: name.name, owner: field.value })),
  ].flatMap(({ scope, owner }) =>
    reader.items(valueAt(owner, 'tools')).map((entry) => ({ scope, entry })),
  );
  const isBroken = syntaxFaults.length > 0;
  return {
    frontmatter,
    root,
    includes: reader.words(field('include')),
    variables: [
      ...readVariables(reader, field('variables')),
      ...scopes.flatMap(({ name, field: { value } }) =>
        readVariables(reader, fieldOf(value, 'variables'), name.name),
      ),
    ],
    scopes,
    tools: toolEntries.flatMap(({ scope, entry }) =>
      entry.kind === 'scalar' ? [] : readTools(reader, entry).map((tool) => ({ ...tool, scope })),
    ),
    toolFiles: toolEntries.flatMap(({ scope, entry }) =>
      entry.kind === 'scalar' ? { ...reader.wordOf(entry), scope } : [],
    ),
    removedTools: scopes.flatMap(({ name, field: { value } }) =>
      reader.words(fieldOf(value, 'withoutTools')).map((word) => ({ ...word, scope: name.name })),
    ),
    style: readStyle(reader, field('placeholders')),
    settings: readSettings(new ShapeReader(file.text), root),
    isBroken,
    faults: isBroken ? syntaxFaults : reader.faults,
  };
}

function readBlock(file: SourceFile, reader: ShapeReader): Pick<Header, 'frontmatter' | 'root'> {
  if (hasLoneCarriageReturns(file)) {
    const reason = msg('Its lines end in a lone carriage return (CR).');
    reader.fault({ start: 0, end: 3 }, joined(reason, msg('Save it with LF or CRLF.')));
  }
  const frontmatter = frontmatterOf(file);
  if (!frontmatter || frontmatter.faults.some(({ kind }) => kind === 'text-before')) return {};
  const { open, close, yaml } = frontmatter;
  const isInPlace = open.start === 0 && close;
  const startsWithKey = /^\s*[\w-]+:(?:\s|$)/.test(file.text.slice(yaml.start, yaml.end));
  // Otherwise the dashes are a horizontal rule.
  if (!isInPlace && !startsWithKey) return {};
  if (!close)
    reader.fault(open, msg('The frontmatter is not closed. End it with a line of `---`.'));
  const { root, faults } = parseYaml(file.text, yaml);
  // Unclosed, the block runs on into the body, which is no YAML.
  if (!close) return { frontmatter, root };
  reader.noteSyntax(faults, (message) => msg('The frontmatter is not valid YAML. {0}', message));
  if (root && faults.length === 0 && !isUnset(root) && root.kind !== 'map') {
    reader.fault(root, msg('The frontmatter must be a map of `key: value`.'));
  }
  return { frontmatter, root };
}

function readScope(reader: ShapeReader, field: Field): ScopeDeclaration {
  reader.warnOfUnknownKeys(reader.fields(field), SCOPE_KEYS);
  const parent = reader.scalar(fieldOf(field.value, 'extends'));
  return { name: reader.keyOf(field), extends: parent && reader.wordOf(parent), field };
}

function readVariables(reader: ShapeReader, parent?: Field, scope?: string): VariableDeclaration[] {
  if (!parent) return [];
  return reader.fields(parent).flatMap((field): VariableDeclaration[] => {
    const name = reader.keyOf(field);
    if (!isVariableName(name.name)) {
      const message = msg(
        '`{0}` cannot name a variable. Start with a letter or `_`, then use letters, digits, `_`, `-` or `.`.',
        excerpt(name.name),
      );
      return reader.fault(name, message) ?? [];
    }
    const declaration = { name, scope, field, parent };
    const { value } = field;
    if (value.kind !== 'map') return [{ ...declaration, default: readDefault(reader, field) }];
    reader.warnOfUnknownKeys(value.fields, VARIABLE_KEYS);
    const values = reader.words(fieldOf(value, 'values')).map((word) => word.name);
    return [
      {
        ...declaration,
        default: readDefault(reader, fieldOf(value, 'default')),
        description: reader.scalar(fieldOf(value, 'description'))?.typed,
        values: values.length > 0 ? values : undefined,
      },
    ];
  });
}

function readDefault(reader: ShapeReader, field?: Field): VariableDeclaration['default'] {
  if (!field) return undefined;
  const { kind, start, end } = field.value;
  const value =
    kind === 'list' ? reader.words(field).map(({ name }) => name) : reader.scalar(field)?.typed;
  return value === undefined ? undefined : { value, start, end };
}

function readStyle(reader: ShapeReader, field: Field | undefined): PlaceholderStyle {
  const node = reader.scalar(field);
  if (node?.typed === 'mustache') return 'mustache';
  if (node && node.typed !== 'angle') {
    const message = msg('`placeholders` must be `angle` or `mustache`.');
    reader.faults.push(unknownWord(reader.wordOf(node), Object.keys(BRACKETS), message));
  }
  return 'angle';
}

function readSettings(reader: ShapeReader, root: DataNode | undefined): Settings {
  const contexts = reader.scalar(fieldOf(root, 'includeRuntimeContext'));
  if (contexts && typeof contexts.value !== 'boolean') {
    reader.fault(contexts, msg('`includeRuntimeContext` must be `true` or `false`.'));
  }
  const budget = reader.scalar(fieldOf(root, 'budget'));
  const bytes = typeof budget?.value === 'number' ? budget.value : NaN;
  const isSize = Number.isSafeInteger(bytes) && bytes >= 0;
  if (budget && !isSize) reader.fault(budget, msg('`budget` must be a whole number of bytes.'));
  return {
    toolOrder: reader.words(fieldOf(root, 'toolOrder')),
    contextHeader: reader.scalar(fieldOf(root, 'contextHeader')),
    contextsOff: contexts?.value === false ? contexts : undefined,
    budget: budget && isSize ? { ...budget, bytes } : undefined,
    faults: reader.faults,
  };
}
