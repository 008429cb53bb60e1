import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { PROMPT } from '../driver';

const POLL_MS = 150;

type Result<T> = { ok: true; value: T } | { ok: false; error: unknown };
type History = { events: { event: { type: string; data: { reason?: { kind: string } } } }[] };

/** Starts a session as the web page does. Resolves with the reason if dsh refuses it. */
export async function converse(
  session: { cwd: string; agentPreset?: string },
  signal: AbortSignal,
  output: () => string,
): Promise<string | undefined> {
  let url: string | undefined;
  while (!(url = /dsh web: (http:\/\/127\.0\.0\.1:\d+)/.exec(output())?.[1])) {
    await sleep(POLL_MS, undefined, { signal });
  }
  const call = async <T>(method: string, payload: object): Promise<Result<T>> => {
    const body = JSON.stringify({ type: 'client-request', rpcId: randomUUID(), method, payload });
    const headers = { 'content-type': 'application/json' };
    const response = await fetch(`${url}/api/${method}`, { method: 'POST', headers, body, signal });
    if (!response.ok) throw new Error(`${method}: ${response.status} ${await response.text()}`);
    return (await response.json()).result;
  };

  const created = await call<{ sessionId: string }>('session.create', session);
  if (!created.ok) return JSON.stringify(created.error);
  const { sessionId } = created.value;
  const content = [{ type: 'text', text: PROMPT }];
  const prompted = await call('session.prompt', { sessionId, mode: 'queue', content });
  if (!prompted.ok) return JSON.stringify(prompted.error);
  for (;;) {
    await sleep(POLL_MS, undefined, { signal });
    const history = await call<History>('session.history', { sessionId });
    if (!history.ok) return JSON.stringify(history.error);
    const end = history.value.events.find(({ event }) => event.type === 'turn/end')?.event.data;
    if (end) return end.reason?.kind === 'completed' ? undefined : JSON.stringify(end.reason);
  }
}
