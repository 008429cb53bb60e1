// What the providers refuse in a function tool, though it is valid JSON Schema.
import { excerpt, msg, type Message } from '../i18n';

export type Provider = 'OpenAI' | 'Anthropic';

export type Schema = Readonly<Record<string, unknown>>;

export interface ToolFault {
  /** From the tool down to the value, as in `parameters.properties.port`. */
  readonly path: readonly string[];
  /** Whether the fault is the last key of the path, and not its value. */
  readonly isKey?: boolean;
  readonly message: Message;
  readonly refusedBy: readonly Provider[];
  /** Set where the tool is taken without `strict`. */
  readonly isOfStrict?: boolean;
  /** Set where it is a keyword that the other provider enforces, so that it may well be meant. */
  readonly isDisputed?: boolean;
  /** The names that may have been meant. */
  readonly candidates?: readonly string[];
}

const BOTH: readonly Provider[] = ['OpenAI', 'Anthropic'];
const TOOL_NAME = /^[\w-]{1,64}$/;
const PROPERTY_NAME = /^[\w.-]{1,64}$/;
const COMBINERS = ['anyOf', 'oneOf', 'allOf'];
const NEVER_STRICT = 'oneOf not uniqueItems contains minContains maxContains';
/** From OpenAI's SDK and Anthropic's documentation of structured outputs. */
const NOT_STRICT: Readonly<Record<Provider, readonly string[]>> = {
  OpenAI: `${NEVER_STRICT} allOf if then else dependencies dependentRequired dependentSchemas
    patternProperties propertyNames minProperties maxProperties prefixItems`.split(/\s+/),
  Anthropic: `${NEVER_STRICT} minimum maximum exclusiveMinimum exclusiveMaximum multipleOf
    minLength maxLength maxItems`.split(/\s+/),
};

export function faultsOfTool({ name, parameters, strict }: Schema): ToolFault[] {
  const badName = msg(
    "Providers take only 1 to 64 ASCII letters, digits, `_` and `-` as a tool's name.",
  );
  const faults: ToolFault[] = TOOL_NAME.test(String(name))
    ? []
    : [{ path: ['name'], message: badName, refusedBy: BOTH }];
  if (!isSchema(parameters)) return faults;
  const all = schemasIn(parameters, ['parameters']);
  return [
    ...faults,
    ...topFaults(parameters),
    ...all.flatMap(([schema, path]) => nestedFaults(schema, path, strict === true)),
    ...(strict === true ? all.flatMap(([schema, path]) => strictFaults(schema, path)) : []),
  ];
}

function topFaults(schema: Schema): ToolFault[] {
  const { type = 'object' } = schema;
  const key = type === 'object' ? COMBINERS.find((each) => each in schema) : 'type';
  const message = msg('Providers take only one schema of `type: object` as parameters.');
  return [
    ...(key
      ? [{ path: ['parameters', key], isKey: key !== 'type', message, refusedBy: BOTH }]
      : []),
    ...keysOf(schema.properties)
      .filter((name) => !PROPERTY_NAME.test(name))
      .map((name): ToolFault => ({
        path: ['parameters', 'properties', name],
        isKey: true,
        message: msg(
          'Anthropic refuses a property named `{0}`. Use 1 to 64 ASCII letters, digits, `_`, `.` and `-`.',
          excerpt(name),
        ),
        refusedBy: ['Anthropic'],
      })),
  ];
}

function nestedFaults(schema: Schema, path: readonly string[], isStrict: boolean): ToolFault[] {
  const names = keysOf(schema.properties);
  const isOpen = [...COMBINERS, '$ref', 'patternProperties'].some((key) => key in schema);
  const required = isOpen || !(schema.type ?? schema.properties) ? [] : listAt(schema.required);
  const faults = required.flatMap((name, index): ToolFault[] => {
    if (typeof name !== 'string' || names.includes(name)) return [];
    const message = msg('`{0}` is required, but is not among the `properties`.', excerpt(name));
    const refusedBy: Provider[] = isStrict ? ['OpenAI'] : [];
    const at = [...path, 'required', `${index}`];
    return [{ path: at, message, refusedBy, isOfStrict: true, candidates: names }];
  });
  if (!hasType(schema, 'array') || 'items' in schema) return faults;
  const message = msg('OpenAI refuses an array without `items`.');
  return [...faults, { path: [...path, 'type'], message, refusedBy: ['OpenAI'] }];
}

function strictFaults(schema: Schema, path: readonly string[]): ToolFault[] {
  const faults: ToolFault[] = [];
  const add = (keys: string[], fault: Omit<ToolFault, 'path'>): unknown =>
    faults.push({ path: [...path, ...keys], isOfStrict: true, ...fault });
  const isObject = hasType(schema, 'object') || 'properties' in schema || path.length === 1;
  if (isObject && schema.additionalProperties !== false) {
    const message = msg('With `strict`, every object needs `additionalProperties: false`.');
    add('type' in schema ? ['type'] : [], { message, refusedBy: BOTH });
  }
  const required = listAt(schema.required);
  for (const name of keysOf(schema.properties).filter((each) => !required.includes(each))) {
    const message = msg(
      'With `strict`, OpenAI refuses `{0}`, which is not `required`. Require it, and let it be `null` if it is optional.',
      excerpt(name),
    );
    add(['properties', name], { isKey: true, message, refusedBy: ['OpenAI'] });
  }
  for (const key of Object.keys(schema)) {
    const [provider, other] = BOTH.filter(
      (each) =>
        NOT_STRICT[each].includes(key) ||
        (each === 'Anthropic' && key === 'minItems' && Number(schema[key]) > 1),
    );
    if (!provider) continue;
    const message = other
      ? msg('With `strict`, providers refuse `{0}`.', key)
      : msg('With `strict`, {0} refuses `{1}`.', provider, key);
    add([key], { isKey: true, message, refusedBy: other ? BOTH : [provider], isDisputed: !other });
  }
  return faults;
}

/** The schema and all that are nested in it, each with its path. */
function schemasIn(schema: unknown, path: readonly string[]): [Schema, readonly string[]][] {
  if (!isSchema(schema)) return [];
  const inner = ['properties', '$defs', 'definitions', ...COMBINERS].flatMap((key) =>
    Object.entries(schema[key] ?? {}).flatMap(([name, each]) =>
      schemasIn(each, [...path, key, name]),
    ),
  );
  return [[schema, path], ...inner, ...schemasIn(schema.items, [...path, 'items'])];
}

export function isSchema(value: unknown): value is Schema {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function hasType({ type }: Schema, name: string): boolean {
  return [type].flat().includes(name);
}

function keysOf(value: unknown): string[] {
  return isSchema(value) ? Object.keys(value) : [];
}

function listAt(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}
