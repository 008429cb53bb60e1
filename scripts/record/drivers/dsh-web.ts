// Starts a session as dsh's web page does.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { PROMPT } from '../driver';

const POLL_MS = 150;
const CONTENT = [{ type: 'text', text: PROMPT }];

type Call = <T>(method: string, payload: object) => Promise<T>;
type Logged = { event: { type: string; data: { reason?: { kind: string } } } };

/** dsh's own answer that it will not do what it was asked. */
class Denial extends Error {}

/** What differs between the web APIs of two releases. */
export interface WebApi {
  readonly methods: { readonly create: string; readonly prompt: string };
  payloadOf(request: object): object;
  eventsOf(call: Call, sessionId: string): Promise<Logged[]>;
}

export const FIRST_API: WebApi = {
  methods: { create: 'session.create', prompt: 'session.prompt' },
  payloadOf: (request) => request,
  async eventsOf(call, sessionId) {
    const { events } = await call<{ events: Logged[] }>('session.history', { sessionId });
    return events;
  },
};

export const CURRENT_API: WebApi = {
  methods: { create: 'session/create', prompt: 'session/prompt' },
  payloadOf: (request) => ({ args: { request } }),
  async eventsOf(call, sessionId) {
    const { asOfSeq } = await call<{ asOfSeq: number }>('session/projections', { sessionId });
    const page = { address: { kind: 'session', sessionId }, throughSeq: asOfSeq };
    return (await call<{ records: Logged[] }>('session/page', page)).records;
  },
};

/** Resolves with the reason if dsh refuses the session or fails the turn. */
export async function converse(
  api: WebApi,
  session: { cwd: string; agentPreset?: string },
  signal: AbortSignal,
  output: () => string,
): Promise<string | undefined> {
  let url: string | undefined;
  while (!(url = /dsh web: (http:\/\/127\.0\.0\.1:\d+\S*)\s/.exec(`${output()}\n`)?.[1])) {
    await sleep(POLL_MS, undefined, { signal });
  }
  // The address that it prints is exchanged for a cookie.
  const page = await fetch(url, { redirect: 'manual', signal });
  const cookie = page.headers
    .getSetCookie()
    .map((each) => each.split(';')[0])
    .join('; ');
  const call: Call = async (method, request) => {
    const payload = api.payloadOf(request);
    const body = JSON.stringify({ type: 'client-request', rpcId: randomUUID(), method, payload });
    const headers = { 'content-type': 'application/json', cookie };
    const response = await fetch(new URL(`/api/${method}`, url), {
      method: 'POST',
      headers,
      body,
      signal,
    });
    if (!response.ok) throw new Error(`${method}: ${response.status} ${await response.text()}`);
    const { result } = await response.json();
    if (!result.ok) throw new Denial(JSON.stringify(result.error));
    return result.value;
  };

  let sessionId: string;
  try {
    ({ sessionId } = await call<{ sessionId: string }>(api.methods.create, session));
    const prompt = { requestId: randomUUID(), sessionId, mode: 'queue', content: CONTENT };
    await call(api.methods.prompt, prompt);
  } catch (error) {
    if (error instanceof Denial) return error.message;
    throw error;
  }
  for (;;) {
    await sleep(POLL_MS, undefined, { signal });
    const events = await api.eventsOf(call, sessionId);
    const end = events.find(({ event }) => event.type === 'turn/end')?.event.data;
    if (end) return end.reason?.kind === 'completed' ? undefined : JSON.stringify(end.reason);
  }
}
