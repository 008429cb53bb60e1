// A prompt's tools, as each API takes them.
import { excerpt, sentences, t } from '../i18n';
import { faultsOfTool, isSchema, type Provider, type Schema } from './tool-faults';

export const REQUEST_FORMATS = ['openai', 'openai-responses', 'anthropic'] as const;
export type RequestFormat = (typeof REQUEST_FORMATS)[number];

export interface Carried {
  /** Absent for a tool that is left out. */
  readonly tool?: object;
  /** Sentences on what is left out. */
  readonly notes: readonly string[];
}

interface Api {
  readonly title: string;
  readonly provider: Provider;
  /** The types of the provider's own tools. */
  readonly types: RegExp;
  /** What a function may have beside its name, description and parameters. */
  readonly takes: (key: string, value: unknown) => boolean;
  readonly shapeOfFunction: (tool: Schema) => object;
  readonly shapeOfOwn: (tool: Schema) => object;
}

const OPENAI_CALLERS: readonly unknown[] = ['direct', 'programmatic'];

const APIS: Readonly<Record<RequestFormat, Api>> = {
  openai: {
    title: 'OpenAI Chat Completions',
    provider: 'OpenAI',
    types: /^custom$/,
    takes: (key) => key === 'strict',
    shapeOfFunction: (tool) => ({ type: 'function', function: tool }),
    shapeOfOwn: ({ type, name, description, format }) => ({
      type,
      custom: { name, description, format: nestedFormat(format) },
    }),
  },
  'openai-responses': {
    title: 'OpenAI Responses',
    provider: 'OpenAI',
    types:
      /^(?:apply_patch|code_interpreter|computer(?:_use_preview)?|custom|file_search|image_generation|(?:local_)?shell|mcp|namespace|programmatic_tool_calling|tool_search|web_search(?:_preview)?)(?:_\d{4}_\d\d_\d\d)?$/,
    takes: (key, value) =>
      key === 'allowed_callers'
        ? [value].flat().every((caller) => OPENAI_CALLERS.includes(caller))
        : key === 'strict' || key === 'defer_loading',
    // This API's types require `strict`.
    shapeOfFunction: (tool) => ({ type: 'function', ...tool, strict: tool.strict ?? false }),
    // Only these two have a name. One on another tool serves `toolOrder` and `withoutTools`.
    shapeOfOwn: (tool) =>
      tool.type === 'custom' || tool.type === 'namespace' ? tool : { ...tool, name: undefined },
  },
  anthropic: {
    title: 'Anthropic Messages',
    provider: 'Anthropic',
    types: /_\d{8}$|^mcp_toolset$|^tool_search_tool_/,
    takes: (key, value) => key !== 'allowed_callers' || ![value].flat().includes('programmatic'),
    shapeOfFunction: ({ name, description, parameters, ...rest }) => ({
      name,
      description,
      input_schema: parameters,
      ...rest,
    }),
    shapeOfOwn: (tool) => tool,
  },
};

/** A provider refuses the whole request for one tool, so what it would refuse is left out. */
export function carry(tool: Schema, format: RequestFormat): Carried {
  const api = APIS[format];
  const { type, name, description, parameters, ...settings } = tool;
  const label = excerpt(String(name ?? type));
  const leftOut = t('The tool `{0}` is left out.', label);
  if (typeof type === 'string' && !api.types.test(type)) {
    const reason = t('{0} has no tool of the type `{1}`.', api.title, excerpt(type));
    return { notes: [sentences(leftOut, reason)] };
  }
  const faults = (isNamedByUser(tool) ? faultsOfTool(tool) : []).filter(({ refusedBy }) =>
    refusedBy.includes(api.provider),
  );
  const fatal = faults.find(({ isOfStrict }) => !isOfStrict);
  if (fatal) return { notes: [sentences(leftOut, fatal.message)] };
  if (type !== undefined) return { tool: api.shapeOfOwn(tool), notes: [] };

  const notes: string[] = [];
  const kept = Object.entries(settings).filter(([key, value]) => {
    const reason = !api.takes(key, value)
      ? t('{0} does not take it.', api.title)
      : key === 'strict' && faults[0]?.message;
    if (reason) notes.push(sentences(t('`{0}` of `{1}` is left out.', key, label), reason));
    return !reason;
  });
  const whole = { name, description, parameters, ...Object.fromEntries(kept) };
  return { tool: api.shapeOfFunction(whole), notes };
}

/** A function, or OpenAI's `custom` tool. The others are defined by their provider. */
export function isNamedByUser({ type }: Schema): boolean {
  return type === undefined || type === 'custom';
}

/** Chat Completions holds a grammar one level deeper than Responses does. */
function nestedFormat(format: unknown): unknown {
  if (!isSchema(format) || format.type !== 'grammar') return format;
  const { type, ...grammar } = format;
  return { type, grammar };
}
