import { channelText, type Assembly, type ChannelId } from '../assembly/model';

export type RequestFormat = 'openai' | 'anthropic';

interface Tool {
  readonly name: string;
  readonly description?: string;
  readonly parameters?: unknown;
}

/**
 * The assembly as the start of a request: the system prompt, each other channel as a user message,
 * and the tools. The caller adds the model and the conversation.
 */
export function requestBody(assembly: Assembly, format: RequestFormat): object {
  const texts = new Map<ChannelId, string>();
  for (const channel of assembly.channels) {
    const text = channelText(channel)?.text;
    if (text !== undefined) texts.set(channel.id, text);
  }
  const system = texts.get('system');
  const messages = [...texts]
    .filter(([id]) => id !== 'system' && id !== 'tools')
    .map(([, content]) => ({ role: 'user', content }));
  // A harness's tools are the vendor's, and stand in the assembly as a placeholder only.
  const hasSchemas = assembly.channels.some(({ parts }) =>
    parts.some(({ kind }) => kind === 'tool'),
  );
  const schemas = hasSchemas ? texts.get('tools') : undefined;
  const tools = schemas === undefined ? undefined : (JSON.parse(schemas) as Tool[]);
  if (format === 'anthropic') {
    return {
      system,
      messages,
      tools: tools?.map(({ parameters, ...tool }) => ({ ...tool, input_schema: parameters })),
    };
  }
  return {
    messages: system === undefined ? messages : [{ role: 'system', content: system }, ...messages],
    tools: tools?.map((tool) => ({ type: 'function', function: tool })),
  };
}
