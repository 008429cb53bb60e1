import { channelText, isSent, type Assembly, type Channel, type Role } from './assembly';
import { excerpt, listOf, t } from '../i18n';
import { carry, type RequestFormat } from './request-tools';
import { isSchema, type Schema } from './tool-faults';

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
  /** Those of them on the tools, and keys of tools, that the format cannot carry. */
  readonly leftOut: readonly string[];
}

interface Message {
  readonly role: Role;
  readonly content: string;
}

/** What every format holds. */
interface Contents extends Pick<RequestFields, 'model' | 'maxTokens'> {
  readonly assembly: Assembly;
  readonly message?: string;
  readonly tools?: readonly object[];
}

const DEFAULT_MAX_TOKENS = 4096;

const BODIES: Readonly<Record<RequestFormat, (contents: Contents) => object>> = {
  openai({ assembly, model, message, maxTokens, tools }) {
    const { system, messages } = conversationOf(assembly, ['system'], message);
    return {
      model,
      max_completion_tokens: maxTokens,
      messages: [...(system ? [{ role: 'system', content: system }] : []), ...messages],
      tools,
    };
  },
  'openai-responses'({ assembly, model, message, maxTokens, tools }) {
    // The system prompt is the `instructions`, also where a harness sends it as the developer.
    const channels = assembly.channels.map((channel): Channel =>
      channel.id === 'system' ? { ...channel, role: 'system' } : channel,
    );
    const { system, messages } = conversationOf({ channels }, ['system'], message);
    return { model, max_output_tokens: maxTokens, instructions: system, input: messages, tools };
  },
  anthropic({ assembly, model, message, maxTokens, tools }) {
    // This API has no developer role.
    const { system, messages } = conversationOf(assembly, ['system', 'developer'], message);
    return { model, max_tokens: maxTokens, system, messages, tools };
  },
};

/** The assembly as a request to a model API. Given no field, the body has none of them. */
export function requestBody(
  assembly: Assembly,
  format: RequestFormat,
  fields: RequestFields = {},
): RequestBody {
  const model = modelOf(fields);
  const message = fields.message?.trim() ? fields.message : undefined;
  const isBare = (model ?? message ?? fields.maxTokens) === undefined;
  const needsMaxTokens = format === 'anthropic';
  const maxTokens =
    fields.maxTokens ?? (needsMaxTokens && !isBare ? DEFAULT_MAX_TOKENS : undefined);
  const declared = toolsOf(assembly).map((tool) => (isBare ? tool : withObjectType(tool)));
  const carried = declared.map((tool) => carry(tool, format));
  const tools = carried.flatMap(({ tool }) => tool ?? []);
  const leftOut = carried.flatMap(({ notes }) => notes);
  const missing = [
    ...(model ? [] : ['`model`']),
    ...(isBare && needsMaxTokens ? ['`max_tokens`'] : []),
    ...(message ? [] : [t("the user's message")]),
  ];
  const notes = [
    ...(missing.length > 0 ? [t('The request body lacks {0}.', listOf(missing))] : []),
    ...declared
      .filter(lacksType)
      .map(({ name }) => t('The parameters of `{0}` need `type: object`.', excerpt(String(name)))),
    ...leftOut,
    ...vendorNotes(assembly),
    ...(assembly.channels.some(({ id, parts }) => id === 'later' && parts.some(isSent))
      ? [
          t(
            "What the steps add stands as plain messages, without the model's calls and their results.",
          ),
        ]
      : []),
  ];
  // OpenAI refuses an empty list.
  const contents = { assembly, model, message, maxTokens, tools: tools[0] && tools };
  return { body: BODIES[format](contents), notes, leftOut };
}

/** Give it to the session as its option `model`, since a harness may lay out its request by it. */
export function modelOf({ model }: RequestFields): string | undefined {
  return model?.trim() || undefined;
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
function toolsOf({ channels }: Assembly): Schema[] {
  const channel = channels.find(({ parts }) => parts.some(({ kind }) => kind === 'tool'));
  return JSON.parse((channel && channelText(channel)?.text) ?? '[]') as Schema[];
}

function lacksType({ type, parameters }: Schema): boolean {
  return type === undefined && isSchema(parameters) && parameters.type === undefined;
}

/** The APIs want the type stated, though parameters can only be an object. */
function withObjectType(tool: Schema): Schema {
  if (!lacksType(tool)) return tool;
  return { ...tool, parameters: { type: 'object', ...(tool.parameters as Schema) } };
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
