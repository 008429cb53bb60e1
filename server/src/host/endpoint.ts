// A model behind an HTTP API. Nothing else in the server opens a connection.
import { setTimeout as sleep } from 'node:timers/promises';
import { t } from '../i18n';
import type { ChatModel } from '../model/chat';
import { anthropicMessages } from './apis/anthropic';
import type { Api, Connection } from './apis/api';
import { chatCompletions } from './apis/openai';
import { withoutSecrets } from './secrets';

export const APIS = { openai: chatCompletions, anthropic: anthropicMessages } satisfies Record<
  string,
  Api
>;

/** The caller gives it all, from flags, the environment or the user's settings. */
export interface Endpoint extends Connection {
  readonly api: keyof typeof APIS;
  readonly timeoutSeconds?: number;
}

export const USUAL_TIMEOUT_SECONDS = 120;
const RETRIES = 2;
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 120_000;
/** A wrong key, model or address fails every request alike. */
const LASTING = [401, 403, 404];

/** What both SDKs put on an error that the server answered with. */
interface Failure extends Error {
  readonly status?: number;
  readonly headers?: Headers;
}

export function faultOfBaseUrl(baseUrl: string): string | undefined {
  const isSound = /^https?:\/\//i.test(baseUrl) && URL.canParse(baseUrl);
  return isSound ? undefined : t('The base URL must be like `http://localhost:11434/v1`.');
}

/** Without a password or a query, which may hold a key. */
export function addressOf({ baseUrl }: Connection): string {
  const { origin, pathname } = new URL(baseUrl);
  return origin + pathname.replace(/\/$/, '');
}

/**
 * It retries by itself, since an SDK would hold back only the one request that met a rate limit,
 * while the others went on.
 */
export function endpointModel(endpoint: Endpoint): ChatModel {
  const { api, model, timeoutSeconds = USUAL_TIMEOUT_SECONDS } = endpoint;
  const ask = APIS[api].connect(endpoint);
  let pausedUntil = 0;
  let lasting: Error | undefined;
  return {
    id: JSON.stringify([api, addressOf(endpoint), model]),
    async ask(request, signal) {
      for (let attempt = 0; ; attempt++) {
        while (Date.now() < pausedUntil) await sleep(pausedUntil - Date.now(), null, { signal });
        if (lasting) throw lasting;
        const timeout = AbortSignal.timeout(timeoutSeconds * 1000);
        try {
          return await ask(request, AbortSignal.any([signal, timeout]));
        } catch (caught) {
          if (timeout.aborted) throw new Error(t('No answer came within {0} s.', timeoutSeconds));
          const { status = 0, headers } = caught as Failure;
          const error = new Error(describe(caught as Failure, endpoint));
          const isPassing = status === 408 || status === 429 || status >= 500;
          const asked = isPassing ? pauseAskedBy(headers) : undefined;
          if (LASTING.includes(status) || (asked ?? 0) > LONGEST_PAUSE_MS) lasting = error;
          else if (asked !== undefined) pausedUntil = Math.max(pausedUntil, Date.now() + asked);
          if (lasting || !isPassing || attempt === RETRIES) throw error;
          if (asked === undefined) await sleep(FIRST_PAUSE_MS * 2 ** attempt, null, { signal });
        }
      }
    },
  };
}

/** `Retry-After` is seconds or a date. */
function pauseAskedBy(headers: Headers | undefined): number | undefined {
  const value = headers?.get('retry-after');
  if (!value) return undefined;
  const pause = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000;
  return Number.isNaN(pause) ? undefined : pause;
}

/** An SDK wraps the system's error, which says more. */
function describe(failure: Error, { key, baseUrl }: Connection): string {
  let cause = failure;
  while (cause.cause instanceof Error && cause.cause.message) cause = cause.cause;
  const { password, searchParams } = new URL(baseUrl);
  const secrets = [key, password, ...searchParams.values()];
  return t('The request failed: {0}', withoutSecrets(cause.message, secrets));
}
