import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export interface Asked {
  url: string;
  headers: IncomingHttpHeaders;
  body: { model: string; messages: Record<string, unknown>[]; tools: unknown[] };
  /** The whole body. */
  text: string;
  /** How many replies of the model's it holds. */
  step: number;
}

export type Reply =
  | { text?: string; calls?: [name: string, input: unknown][]; isRefusal?: boolean }
  | { status: number; body?: string; headers?: Record<string, string> };

export const loads = (...names: string[]): Reply => ({
  calls: names.map((name) => ['skill', { name }]),
});

function bodyOf(
  url: string,
  { text = '', calls = [], isRefusal }: Exclude<Reply, { status: number }>,
) {
  if (url.endsWith('/messages')) {
    const content = [
      ...(text ? [{ type: 'text', text }] : []),
      ...calls.map(([name, input], id) => ({ type: 'tool_use', id: `c${id}`, name, input })),
    ];
    const end = isRefusal ? 'refusal' : calls.length > 0 ? 'tool_use' : 'end_turn';
    return { type: 'message', role: 'assistant', content, stop_reason: end };
  }
  const toolCalls = calls.map(([name, input], id) => ({
    id: `c${id}`,
    type: 'function',
    function: { name, arguments: JSON.stringify(input) },
  }));
  const message = { role: 'assistant', content: text || null, tool_calls: toolCalls };
  return { choices: [{ message, finish_reason: isRefusal ? 'content_filter' : 'stop' }] };
}

/** A server on loopback that speaks Chat Completions and Messages. */
export async function mockModel(
  script: (asked: Asked, index: number) => Reply | Promise<Reply> = () => ({ text: 'Done.' }),
) {
  const requests: Asked[] = [];
  const server = createServer(async (incoming, response) => {
    const { url = '', headers } = incoming;
    const whole = await text(incoming);
    const body: Asked['body'] = JSON.parse(whole);
    const step = body.messages.filter(({ role }) => role === 'assistant').length;
    const asked = { url, headers, body, text: whole, step };
    const reply = await script(asked, requests.push(asked) - 1);
    const raw =
      'status' in reply ? reply : { status: 200, body: JSON.stringify(bodyOf(url, reply)) };
    response.writeHead(raw.status, { 'content-type': 'application/json', ...raw.headers });
    response.end(raw.body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return {
    baseUrl,
    requests,
    flags: ['--model', 'mock', '--base-url', baseUrl],
    sent: () => requests.map((each) => each.text).join('\n'),
  };
}
