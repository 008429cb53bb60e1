import { channelText, isSent, type Assembly, type Channel, type Role } from './assembly';
import { excerpt, listOf, t } from '../i18n';

export type RequestFormat = 'openai' | 'anthropic';

/** What a request needs and no file gives. A blank text counts as not given. */
export interface RequestFields {
  readonly model?: string;
  readonly message?: string;
  readonly maxTokens?: number;
}

export interface RequestBody {
  readonly body: object;
  /** Sentences on what keeps the body from being sent, or from being the harness's own. */
  readonly notes: readonly string[];
}

interface Message {
  readonly role: Role;
  readonly content: string;
}

interface Tool {
  readonly name: string;
  readonly description?: string;
  /** Absent for a provider's own tool. */
  readonly parameters?: { readonly type?: unknown };
  readonly strict?: unknown;
}

const DEFAULT_MAX_TOKENS = 4096;

/** The assembly as a request to a model API. Given no field, the body has none of them. */
export function requestBody(
  assembly: Assembly,
  format: RequestFormat,
  fields: RequestFields = {},
): RequestBody {
  const model = fields.model?.trim() || undefined;
  const message = fields.message?.trim() ? fields.message : undefined;
  const isBare = (model ?? message ?? fields.maxTokens) === undefined;
  // Anthropic's API has no developer role.
  const systemRoles: Role[] = format === 'anthropic' ? ['system', 'developer'] : ['system'];
  const { system, messages } = conversationOf(assembly, systemRoles, message);
  const tools = toolsOf(assembly)?.map((tool) => (isBare ? tool : withObjectType(tool)));
  const body =
    format === 'anthropic'
      ? {
          model,
          max_tokens: isBare ? undefined : (fields.maxTokens ?? DEFAULT_MAX_TOKENS),
          system,
          messages,
          tools: tools?.map(forAnthropic),
        }
      : {
          model,
          max_completion_tokens: fields.maxTokens,
          messages: [...(system ? [{ role: 'system', content: system }] : []), ...messages],
          tools: tools?.map(forOpenAi),
        };
  const missing = [
    ...(model ? [] : ['`model`']),
    ...(isBare && format === 'anthropic' ? ['`max_tokens`'] : []),
    ...(message ? [] : [t("the user's message")]),
  ];
  const notes = [
    ...(missing.length > 0 ? [t('The request body lacks {0}.', listOf(missing))] : []),
    ...(tools ?? [])
      .filter(({ parameters }) => parameters && parameters.type !== 'object')
      .map(({ name }) => t('The parameters of `{0}` need `type: object`.', excerpt(name))),
    ...(format === 'openai' ? (tools ?? []).flatMap(leftOutForOpenAi) : []),
    ...vendorNotes(assembly),
    ...(assembly.channels.some(({ id, parts }) => id === 'later' && parts.some(isSent))
      ? [
          t(
            "What the steps add stands as plain messages, without the model's calls and their results.",
          ),
        ]
      : []),
  ];
  return { body, notes };
}

/** What precedes the user's message under a system role is one system prompt. */
export function conversationOf(
  { channels }: Assembly,
  systemRoles: readonly Role[],
  typed: string | undefined,
): { system?: string; messages: Message[] } {
  const before = channels.filter((each) => !each.followsMessage).flatMap(messagesOf);
  const system = before.filter(({ role }) => systemRoles.includes(role));
  return {
    system: system.map(({ content }) => content).join('\n\n') || undefined,
    messages: [
      ...before.filter((message) => !system.includes(message)),
      ...(typed === undefined ? [] : [{ role: 'user', content: typed } as const]),
      ...channels.filter((each) => each.followsMessage).flatMap(messagesOf),
    ],
  };
}

/** One message for each role that the channel's parts are sent under. */
function messagesOf(channel: Channel): Message[] {
  const roles = new Set(channel.parts.flatMap(({ role = channel.role }) => role ?? []));
  return [...roles].flatMap((role) => {
    const parts = channel.parts.filter((part) => (part.role ?? channel.role) === role);
    const content = channelText({ ...channel, parts })?.text;
    return content === undefined ? [] : [{ role, content }];
  });
}

/** A harness's tools are the vendor's, and stand in the assembly as a placeholder only. */
function toolsOf({ channels }: Assembly): Tool[] | undefined {
  const channel = channels.find(({ parts }) => parts.some(({ kind }) => kind === 'tool'));
  const schemas = channel && channelText(channel)?.text;
  return schemas === undefined ? undefined : (JSON.parse(schemas) as Tool[]);
}

function forAnthropic(tool: Tool): object {
  const { name, description, parameters, ...rest } = tool;
  return parameters ? { name, description, input_schema: parameters, ...rest } : tool;
}

function forOpenAi(tool: Tool): object {
  const { name, description, parameters, strict } = tool;
  return parameters
    ? { type: 'function', function: { name, description, parameters, strict } }
    : tool;
}

function leftOutForOpenAi(tool: Tool): string[] {
  const keys = tool.parameters ? Object.keys(tool) : [];
  return keys
    .filter((key) => !['name', 'description', 'parameters', 'strict'].includes(key))
    .map((key) => t("`{0}` of `{1}` is Anthropic's, and is left out.", key, excerpt(tool.name)));
}

/** Both APIs want the type stated, though parameters can only be an object. */
function withObjectType(tool: Tool): Tool {
  const { parameters } = tool;
  return !parameters || parameters.type
    ? tool
    : { ...tool, parameters: { type: 'object', ...parameters } };
}

function vendorNotes(assembly: Assembly): string[] {
  const isVendors = ({ parts }: Channel): boolean =>
    parts.some((part) => part.kind === 'vendor' && isSent(part));
  if (assembly.channels.some((channel) => channel.role && isVendors(channel))) {
    return [
      t(
        "This is not the harness's whole request: each `[vendor text: …]` stands for the vendor's own text, and its tools are left out.",
      ),
    ];
  }
  return assembly.channels.some(isVendors) ? [t("The harness's own tools are left out.")] : [];
}
