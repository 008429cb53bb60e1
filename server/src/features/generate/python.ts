import { excerpt, msg, type Message } from '../../i18n';
import { groupBy } from '../../lists';
import { Call, literal, quoted, type Dialect } from './literals';
import type { Entry, Parameter, Plan } from './plan';
import { RUNTIME, TOOL_LISTS, TYPES } from './python-runtime';
import { signaturesOf, type Signature } from './signatures';

const RESERVED = new Set(
  `False None True and as assert async await break class continue def del elif else except finally for from global if
  import in is lambda nonlocal not or pass raise return try while with yield __debug__ scope tools _render`.split(
    /\s+/,
  ),
);

const DIALECT: Dialect = {
  indent: '    ',
  words: { true: 'True', false: 'False', null: 'None' },
  key: quoted,
  slot: ({ name, typed, indent }) =>
    literal(new Call('_Var', { name, typed, indent: indent || undefined }), DIALECT),
  filled: ['_Filled([', '])'],
};

const BUILT_INS: Readonly<Record<string, { value: string; module?: string }>> = {
  os: {
    value: '{"darwin": "Darwin", "win32": "Windows"}.get(sys.platform, "Linux")',
    module: 'sys',
  },
  cwd: { value: 'os.getcwd()', module: 'os' },
  date: { value: 'datetime.date.today().isoformat()', module: 'datetime' },
  'tools.json': { value: '_json(tools, "\\n") if tools else ""' },
  'tools.markdown': {
    value: '"\\n".join(f"- `{_name(tool)}`: {_one_line(tool)}" for tool in tools)',
  },
  'tools.xml': { value: '"\\n".join(["<tools>", *map(_xml, tools), "</tools>"]) if tools else ""' },
};

/** Python compares names in this normal form. */
export function keywordOf(name: string): string {
  const plain = name.replace(/[-.]/g, '_').normalize('NFKC');
  return RESERVED.has(plain) ? `${plain}_` : plain;
}

/** Why the variables cannot be keywords. */
export function pythonFaultsOf({ parameters }: Plan): Message[] {
  return groupBy(parameters, ({ name }) => keywordOf(name)).flatMap(([{ name }, other]) => {
    const keyword = keywordOf(name);
    if (other)
      return msg(
        '`{0}` and `{1}` would both be `{2}` in Python. Rename one.',
        excerpt(name),
        excerpt(other.name),
        excerpt(keyword),
      );
    return /^[\p{XID_Start}_]\p{XID_Continue}*$/u.test(keyword)
      ? []
      : msg('`{0}` cannot be a name in Python.', excerpt(name));
  });
}

function parameterOf({ name, description, values }: Parameter, isRequired: boolean): string {
  const choice = values && `Literal[${values.map(quoted).join(', ')}]`;
  const type = `${choice ? `${choice} | Sequence[${choice}]` : 'Value'}${isRequired ? '' : ' | None = None'}`;
  return `    ${keywordOf(name)}: ${type},${description ? `  # ${quoted(description)}` : ''}\n`;
}

function headOf(plan: Plan, { scopes, required }: Signature): string {
  const names = scopes.filter(Boolean).map(quoted);
  const named = scopes.length === plan.scopes.size ? 'Scope' : `Literal[${names.join(', ')}]`;
  const types = [
    ...(names.length > 0 ? [named] : []),
    ...(scopes.includes('') ? ['None = None'] : []),
  ];
  return `def render(
    *,
    scope: ${types.join(' | ')},
    tools: Sequence[Mapping[str, Any]] = (),
${plan.parameters.map((each) => parameterOf(each, required.includes(each.name))).join('')}) -> Rendered:`;
}

/** Scopes that need different variables get an overload each. */
function faceOf(plan: Plan, signatures: readonly Signature[]): string[] {
  const overloads = signatures.length > 1 ? signatures : [];
  const required = overloads.length > 0 ? [] : signatures.flatMap((each) => each.required);
  const values = plan.parameters.map(
    ({ name }) => `            ${quoted(name)}: ${keywordOf(name)},\n`,
  );
  const unset = literal(
    Object.fromEntries(required.map((name) => [keywordOf(name), null])),
    DIALECT,
  );
  return [
    ...overloads.map((signature) => `@overload\n${headOf(plan, signature)} ...`),
    `${headOf(plan, { scopes: [...plan.scopes.keys()], required })}
    """Values are data. \`tools\` join the prompt's own, and replace those of the same name."""
    return _render(
        scope or "",
        tools,
        {
${values.join('')}        },
    )`,
    ...(required.length > 0
      ? [
          `# In a call that no checker saw, a missing value raises PromptError too.
render.__kwdefaults__ = (render.__kwdefaults__ or {}) | ${unset}`,
        ]
      : []),
  ];
}

export function pythonOf(plan: Plan): string {
  const show = (value: unknown): string => literal(value, DIALECT);
  const entries = (all: readonly Entry[]): string =>
    show(
      all.map(
        ({ when, ...entry }) =>
          new Call('_Entry', {
            ...entry,
            when: when?.map(
              ([variable, any_of, wanted]) => new Call('_When', { variable, any_of, wanted }),
            ),
          }),
      ),
    );
  const scopes = [...plan.scopes.keys()].filter(Boolean).map(quoted);
  const settings = [...plan.scopes].map(([name, { chain, defaults, allowed }]) => [
    name,
    new Call('_Setting', {
      chain,
      defaults: Object.fromEntries(defaults),
      allowed: Object.fromEntries(allowed),
    }),
  ]);
  const listsTools = plan.builtIns.some((name) => name.startsWith('tools.'));
  const modules = [
    ...plan.builtIns.flatMap((name) => BUILT_INS[name]?.module ?? []),
    'decimal',
    'json',
    're',
  ];
  const hasLiteral = scopes.length > 0 || plan.parameters.some(({ values }) => values);
  const signatures = signaturesOf(plan);
  const builtIns = plan.builtIns.map(
    (name) => `    ${quoted(name)}: lambda tools: ${BUILT_INS[name]?.value},\n`,
  );
  const blocks = [
    `"""Generated by \`preamble generate\`. Change the prompt file, not this one."""

# The prompt file: ${quoted(plan.source)}
from __future__ import annotations

${modules
  .sort()
  .map((name) => `import ${name}\n`)
  .join('')}from collections.abc import Callable, Mapping, Sequence
from typing import Any, ${hasLiteral ? 'Literal, ' : ''}NamedTuple, TypedDict, cast${signatures.length > 1 ? ', overload' : ''}

${scopes.length > 0 ? `Scope = Literal[${scopes.join(', ')}]\n` : ''}Scalar = str | int | float | bool
# A list fills in as one "- item" line each.
Value = Scalar | Sequence[Scalar]`,
    TYPES,
    ...faceOf(plan, signatures),
    [
      `_SECTIONS: list[_Entry] = ${entries(plan.sections)}`,
      `_CONTEXT_HEADER: str = ${show(plan.contextHeader)}\n_CONTEXTS: list[_Entry] = ${entries(plan.contexts)}`,
      `_TOOL_ORDER: list[str] = ${show(plan.toolOrder)}\n_TOOLS: list[_Entry] = ${entries(plan.tools)}`,
      `_SCOPES: dict[str, _Setting] = ${show(Object.fromEntries(settings))}`,
      `# For each of the prompt's files, those that it includes.\n_INCLUDES: list[list[int]] = ${show(plan.includes)}`,
      `_BUILT_INS: dict[str, Callable[[list[dict[str, Any]]], str]] = {${builtIns.length > 0 ? '\n' : ''}${builtIns.join('')}}`,
    ].join('\n\n'),
    RUNTIME,
    ...(listsTools ? [TOOL_LISTS] : []),
  ];
  return `${blocks.join('\n\n\n')}\n`;
}
