import type { ContentBlockParam, MessageParam } from '@anthropic-ai/sdk/resources';
import { t } from '../../i18n';
import type { ChatMessage } from '../../model/chat';
import { anthropic } from '../../packages';
import { clientOptionsOf, type Api } from './api';

const MAX_TOKENS = 4096;

export const anthropicMessages: Api = {
  baseUrl: 'https://api.anthropic.com',
  variables: { key: 'ANTHROPIC_API_KEY', baseUrl: 'ANTHROPIC_BASE_URL' },
  connect(connection) {
    const { baseUrl, model } = connection;
    const client = new (anthropic().Anthropic)({
      ...clientOptionsOf(connection),
      // The SDK adds the version itself.
      baseURL: baseUrl.replace(/\/v1\/?$/, ''),
      authToken: null,
    });
    return async ({ system, messages, tools }, signal) => {
      const message = await client.messages.create(
        {
          model,
          max_tokens: MAX_TOKENS,
          system,
          messages: messages.map(paramOf),
          tools: tools.map(({ parameters, ...tool }) => ({ ...tool, input_schema: parameters })),
        },
        { signal },
      );
      const { content, stop_reason: end } = (message as Partial<typeof message> | undefined) ?? {};
      if (!Array.isArray(content)) throw new Error(t('The reply is not a message.'));
      if (end === 'refusal') throw new Error(t('The model refused to answer.'));
      return {
        text: content.flatMap((block) => (block.type === 'text' ? block.text : [])).join(''),
        calls: content.filter((block) => block.type === 'tool_use'),
        isCut: end === 'max_tokens',
        original: content,
      };
    };
  },
};

function paramOf(message: ChatMessage): MessageParam {
  if (message.role === 'user') return { role: 'user', content: message.text };
  if (message.role === 'assistant') {
    return { role: 'assistant', content: message.original as ContentBlockParam[] };
  }
  return {
    role: 'user',
    content: message.results.map(({ id, text }) => ({
      type: 'tool_result',
      tool_use_id: id,
      content: text,
    })),
  };
}
