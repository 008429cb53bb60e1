// A prompt as plain data, from which a module in any language can render it.
import * as paths from '../../files/paths';
import type { Session } from '../../model/session';
import type { Value } from '../../model/values';
import { BUILT_INS, isAboutTools } from '../../prompt/built-ins';
import { holdsIn, includedBy, type Definition } from '../../prompt/precedence';
import { promptOf, type Prompt } from '../../prompt/prompt';
import { sectionsOf, type Section } from '../../prompt/sections';
import {
  isForTools,
  mapDescriptions,
  piecesOf,
  type ToolDefinition,
} from '../../prompt/tool-definitions';
import { usedNamesOf } from '../../prompt/variable-causes';
import { Variables } from '../../prompt/variables';
import { indentAt, type BlockKind, type Condition } from '../../syntax/prompt';

/** A variable in a text. `typed` is sent where the scope lacks the variable, which only code allows. */
export class Slot {
  constructor(
    readonly name: string,
    readonly typed?: string,
    /** That of its line, for a list. */
    readonly indent = '',
  ) {}
}

/** A description with variables in it. */
export class Filled {
  constructor(readonly pieces: readonly (string | Slot)[]) {}
}

/** A section, a context or a tool. A key that has its usual value is absent. */
export interface Entry {
  readonly name: string;
  readonly file?: number;
  readonly scope?: string;
  /** Each is a variable, the texts that it is compared with, and the outcome that is wanted. */
  readonly when?: readonly (readonly [string, readonly string[], boolean])[];
  readonly order?: number;
  readonly complete?: true;
  readonly text?: readonly (string | Slot)[];
  /** Absent where a scope takes the tool away. */
  readonly schema?: unknown;
  /** Where the variables that list the tools show another schema. */
  readonly listed?: unknown;
}

export interface ScopePlan {
  /** The scope, its parents, and last the empty name. */
  readonly chain: readonly string[];
  readonly defaults: readonly (readonly [string, Value | null])[];
  readonly allowed: readonly (readonly [string, readonly string[]])[];
}

export interface Parameter {
  readonly name: string;
  readonly description?: string;
  readonly values?: readonly string[];
}

export interface Plan {
  readonly source: string;
  readonly scopes: ReadonlyMap<string, ScopePlan>;
  readonly parameters: readonly Parameter[];
  /** Those in use whose value is known only at run time. */
  readonly builtIns: readonly string[];
  /** For each file, those that it includes. */
  readonly includes: readonly (readonly number[])[];
  readonly sections: readonly Entry[];
  readonly contexts: readonly Entry[];
  readonly contextHeader: string;
  readonly tools: readonly Entry[];
  readonly toolOrder: readonly string[];
}

export function planOf(session: Session): Plan {
  const prompt = promptOf(session);
  const { all } = prompt.sources;
  const settings = prompt.root?.header.settings;
  const used = usedNamesOf(prompt);
  const builtIns = [...BUILT_INS.keys()].filter((name) => name !== 'scope' && used.has(name));
  const byScope = new Map(
    ['', ...prompt.scopes.names].map((scope) => [
      scope,
      new Variables(prompt, { ...session, options: { ...session.options, scope } }),
    ]),
  );
  const entryOf = (
    { name, source, scope }: Definition,
    conditions: readonly Condition[] = [],
  ): Entry => ({
    name,
    file: all.indexOf(source) || undefined,
    scope,
    when:
      conditions.length > 0
        ? conditions.map(({ keyword, variable, anyOf }) => [
            variable.name,
            anyOf.map((text) => text.name),
            keyword === 'when',
          ])
        : undefined,
  });
  const blocks = (kind: BlockKind): Entry[] =>
    sectionsOf(kind, prompt).map((section) => {
      const { conditions, order, complete } = section.block.marker ?? {};
      return {
        ...entryOf(section, conditions),
        order,
        complete: complete ? true : undefined,
        text: textOf(section, prompt),
      };
    });
  return {
    source: paths.basename(session.options.file ?? ''),
    scopes: new Map(
      [...byScope].map(([scope, variables]) => [scope, scopePlanOf(prompt, variables, used)]),
    ),
    parameters: [
      ...new Set([...prompt.declared, ...builtIns.filter((name) => !isAboutTools(name))]),
    ].map((name) => parameterOf(name, [...byScope.values()])),
    builtIns,
    includes: all.map((source) => [...includedBy(source)].map((each) => all.indexOf(each))),
    sections: blocks('section'),
    contexts: settings?.contextsOff ? [] : blocks('context'),
    contextHeader: settings?.contextHeader?.typed.trim() ?? '',
    tools: prompt.tools.map((definition) => ({
      ...entryOf(definition, definition.tool?.conditions),
      ...schemasOf(definition, prompt),
    })),
    toolOrder: settings?.toolOrder.map(({ name }) => name) ?? [],
  };
}

function schemasOf(
  { tool, source }: ToolDefinition,
  { declared }: Prompt,
): Pick<Entry, 'schema' | 'listed'> {
  const withSlots = (schema: unknown): unknown =>
    mapDescriptions(schema, (text) => {
      const pieces = piecesOf(text, source.header.style, (name) => isForTools(declared, name));
      if (pieces.every((piece) => typeof piece === 'string')) return pieces.join('');
      return new Filled(
        pieces.map((piece) =>
          typeof piece === 'string' ? piece : new Slot(piece.variable, undefined, piece.indent),
        ),
      );
    });
  return {
    schema: withSlots(tool?.schema),
    listed: tool?.listed === tool?.schema ? undefined : withSlots(tool?.listed),
  };
}

function scopePlanOf(prompt: Prompt, variables: Variables, used: ReadonlySet<string>): ScopePlan {
  const names = new Set([
    ...prompt.variables
      .filter((definition) => holdsIn(variables.chain, definition))
      .map(({ name }) => name),
    ...[...prompt.implied.keys()].filter((name) => !BUILT_INS.has(name)),
    ...(used.has('scope') ? ['scope'] : []),
  ]);
  return {
    chain: [...variables.chain.keys(), ''],
    defaults: [...names].map((name) => [
      name,
      variables.get(name)?.items ?? variables.get(name)?.value ?? null,
    ]),
    allowed: [...names].flatMap((name) => {
      const values = variables.get(name)?.values;
      return values ? [[name, values] as const] : [];
    }),
  };
}

function parameterOf(name: string, scopes: readonly Variables[]): Parameter {
  const known = scopes.flatMap((variables) => variables.get(name) ?? []);
  const isLimited = known.length > 0 && known.every(({ values }) => values);
  return {
    name,
    // A built-in one is described in the language of the day, which would make the module stale.
    description: known.find(
      ({ description }) => description && description !== BUILT_INS.get(name)?.description(),
    )?.description,
    values: isLimited ? [...new Set(known.flatMap(({ values = [] }) => values))] : undefined,
  };
}

/** Line by line, so that the module reads as the file does. */
function textOf({ source, block }: Section, { declared }: Prompt): (string | Slot)[] {
  const { text } = source.file;
  const pieces: (string | Slot)[] = [];
  let [kept, plain] = [block.text.start, ''];
  const flush = (end: number): void => {
    pieces.push(
      ...(plain + text.slice(kept, end))
        .replace(/\r\n?/g, '\n')
        .split(/(?<=\n)/)
        .filter(Boolean),
    );
  };
  for (const placeholder of block.placeholders) {
    const { start, end, isEscaped } = placeholder;
    const { name } = placeholder.variable;
    if (isEscaped) [plain, kept] = [plain + text.slice(kept, start - 1), start];
    if (isEscaped || !(declared.has(name) || BUILT_INS.has(name))) continue;
    flush(start);
    const typed = source.isText(placeholder) ? text.slice(start, end) : undefined;
    pieces.push(new Slot(name, typed, indentAt(text, start)));
    [plain, kept] = ['', end];
  }
  flush(block.text.end);
  return pieces;
}
