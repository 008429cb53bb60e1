import type { ChatCompletionMessage, ChatCompletionMessageParam } from 'openai/resources';
import { t } from '../../i18n';
import type { ChatMessage, ChatReply } from '../../model/chat';
import { openai } from '../../packages';
import { plainJson } from '../../plain-json';
import { clientOptionsOf, type Api } from './api';

export const chatCompletions: Api = {
  baseUrl: 'https://api.openai.com/v1',
  variables: { key: 'OPENAI_API_KEY', baseUrl: 'OPENAI_BASE_URL' },
  connect(connection) {
    const { model } = connection;
    const client = new (openai().OpenAI)(clientOptionsOf(connection));
    return async ({ system, messages, tools }, signal) => {
      const completion = await client.chat.completions.create(
        {
          model,
          messages: [{ role: 'system', content: system }, ...messages.flatMap(paramsOf)],
          ...(tools.length > 0 && {
            tools: tools.map((tool) => ({ type: 'function', function: tool })),
          }),
        },
        { signal },
      );
      // A compatible server may answer with any JSON, or with none.
      const choice = (completion as Partial<typeof completion> | undefined)?.choices?.[0];
      if (!choice?.message) throw new Error(t('The reply is not a chat completion.'));
      if (choice.message.refusal || choice.finish_reason === 'content_filter') {
        throw new Error(t('The model refused to answer.'));
      }
      return { ...replyOf(choice.message), isCut: choice.finish_reason === 'length' };
    };
  },
};

function paramsOf(message: ChatMessage): ChatCompletionMessageParam[] {
  if (message.role === 'user') return [{ role: 'user', content: message.text }];
  if (message.role === 'assistant') return [message.original as ChatCompletionMessageParam];
  return message.results.map(({ id, text }) => ({ role: 'tool', tool_call_id: id, content: text }));
}

function replyOf(message: ChatCompletionMessage): ChatReply {
  // Some servers give the arguments as an object.
  const calls = (message.tool_calls ?? []).flatMap((call) =>
    'function' in call
      ? { id: call.id, name: call.function.name, input: plainJson(call.function.arguments) }
      : [],
  );
  const text = typeof message.content === 'string' ? message.content : '';
  return { text, calls, original: { ...message, role: 'assistant' } };
}
