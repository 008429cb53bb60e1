import type { Protocol, Request, ToolCall } from './mock';

const ANSWER = 'Done.';

type Event = { type: string } & Record<string, unknown>;

const data = (value: unknown): string => `data: ${JSON.stringify(value)}\n\n`;
const named = (...events: Event[]): string =>
  events.map((event) => `event: ${event.type}\n${data(event)}`).join('');
const hasTools = ({ tools }: Request): boolean => Array.isArray(tools) && tools.length > 0;

export const chatCompletions: Protocol = {
  isTurn: (_url, request) => hasTools(request),
  stream(call, id) {
    const chunk = (delta: object, reason: string | null): string =>
      data({
        id: 'mock',
        object: 'chat.completion.chunk',
        model: 'mock',
        choices: [{ index: 0, delta, finish_reason: reason }],
      });
    const invoked = call && { name: call.name, arguments: JSON.stringify(call.input) };
    const delta = invoked
      ? { tool_calls: [{ index: 0, id, type: 'function', function: invoked }] }
      : { content: ANSWER };
    const end = chunk({}, call ? 'tool_calls' : 'stop');
    return `${chunk({ role: 'assistant', ...delta }, null)}${end}data: [DONE]\n\n`;
  },
};

function outputItem(call: ToolCall | undefined, id: string): object {
  if (!call) {
    return { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: ANSWER }] };
  }
  const { name, input, namespace } = call;
  return typeof input === 'string'
    ? { type: 'custom_tool_call', call_id: id, name, input }
    : { type: 'function_call', call_id: id, name, namespace, arguments: JSON.stringify(input) };
}

export const responses: Protocol = {
  isTurn: (url) => url.endsWith('/responses'),
  stream(call, id) {
    return named(
      { type: 'response.created', response: { id: 'mock' } },
      { type: 'response.output_item.done', item: outputItem(call, id) },
      { type: 'response.completed', response: { id: 'mock' } },
    );
  },
};

export const messages: Protocol = {
  isTurn: (url, request) => !url.includes('count_tokens') && hasTools(request),
  stream(call, id) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const message = {
      id: call ? `msg_${id}` : 'msg_answer',
      type: 'message',
      role: 'assistant',
      model: 'mock',
      content: [],
      usage,
    };
    const block = call
      ? { type: 'tool_use', id, name: call.name, input: {} }
      : { type: 'text', text: '' };
    const delta = call
      ? { type: 'input_json_delta', partial_json: JSON.stringify(call.input) }
      : { type: 'text_delta', text: ANSWER };
    return named(
      { type: 'message_start', message },
      { type: 'content_block_start', index: 0, content_block: block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage },
      { type: 'message_stop' },
    );
  },
};

export const generateContent: Protocol = {
  isTurn: (url, request) => url.includes('streamGenerateContent') && hasTools(request),
  stream(call) {
    const part = call ? { functionCall: { name: call.name, args: call.input } } : { text: ANSWER };
    return data({
      candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }],
    });
  },
};
