import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { textsOf } from './drivers/texts';
import { TASK } from './steps';

export interface ToolCall {
  name: string;
  /** Arguments, or the source text for a free-form tool. */
  input: Record<string, unknown> | string;
  namespace?: string;
}

/** What the mock model does at a turn, counted from 0. With no call, it answers in text. */
export type Script = (request: Request, turn: number) => ToolCall | undefined;

/** A request's body. Each driver knows the rest of its shape. */
export type Request = Record<string, unknown>;

/** A model API, as far as a harness needs it to finish a turn. */
export interface Protocol {
  /** A field of the body that the model never reads, and that a recording leaves out. */
  unread?: string;
  /** Whether this is the agent's own turn, and not a title, a probe or a token count. */
  isTurn(url: string, request: Request): boolean;
  /** The server-sent events of a short answer, or of one tool call. */
  stream(call: ToolCall | undefined, id: string): string;
}

export interface Mock {
  url: string;
  /** The first turn that the script has no call for. */
  lastTurn: Promise<Request>;
  close(): void;
}

/** Answers the agent's turns by the script, if there is one, and all else with a short text. */
export async function startMock(protocol: Protocol, script?: Script): Promise<Mock> {
  let keep: (request: Request) => void;
  const lastTurn = new Promise<Request>((resolve) => (keep = resolve));
  let turns = 0;
  const server = createServer(async (incoming, response) => {
    let request: Request;
    try {
      request = JSON.parse(await text(incoming));
    } catch {
      response.writeHead(404).end();
      return;
    }
    if (protocol.unread) Reflect.deleteProperty(request, protocol.unread);
    // A subagent may have no tools, so its turn is known by its task.
    const isSubagents =
      !incoming.url?.includes('count') &&
      textsOf(request.messages ?? request.input).some((each) => each.includes(TASK));
    const isTurn = !isSubagents && protocol.isTurn(incoming.url ?? '', request);
    const call = isTurn ? script?.(request, turns++) : undefined;
    if (isSubagents || (isTurn && !call)) keep(request);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(protocol.stream(call, `call_${turns}`));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    lastTurn,
    close: () => server.close().closeAllConnections(),
  };
}
