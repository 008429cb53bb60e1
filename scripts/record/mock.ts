import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface ToolCall {
  name: string;
  /** Arguments, or the source text for a free-form tool. */
  input: Record<string, unknown> | string;
}

/** What the mock model does at its first turn. */
export type Script = (request: Request) => ToolCall;

/** A request's body. Each driver knows the rest of its shape. */
export type Request = Record<string, unknown>;

/** A model API, as far as a harness needs it to finish a turn. */
export interface Protocol {
  /** Whether this is the agent's own turn, and not a title, a probe or a token count. */
  isTurn(url: string, request: Request): boolean;
  /** The server-sent events of a short answer, or of one tool call. */
  stream(call?: ToolCall): string;
}

export interface Mock {
  url: string;
  firstTurn: Promise<Request>;
  close(): void;
}

/** Answers the first turn by the script, if there is one, and all else with a short text. */
export async function startMock(protocol: Protocol, script?: Script): Promise<Mock> {
  let keep: (request: Request) => void;
  const firstTurn = new Promise<Request>((resolve) => (keep = resolve));
  let turns = 0;
  const server = createServer(async (incoming, response) => {
    let request: Request;
    try {
      request = JSON.parse(await text(incoming));
    } catch {
      response.writeHead(404).end();
      return;
    }
    const isFirst = protocol.isTurn(incoming.url ?? '', request) && turns++ === 0;
    if (isFirst) keep(request);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(protocol.stream(isFirst ? script?.(request) : undefined));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    firstTurn,
    close: () => server.close().closeAllConnections(),
  };
}
