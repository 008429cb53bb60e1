import type { ChatModel } from '../../model/chat';

export interface Connection {
  readonly baseUrl: string;
  readonly model: string;
  /** A local server needs none. */
  readonly key?: string;
}

/** One model API, through its makers' SDK. */
export interface Api {
  /** The makers' own endpoint. */
  readonly baseUrl: string;
  /** The variables that users already set for the SDK. */
  readonly variables: { readonly key: string; readonly baseUrl: string };
  connect(connection: Connection): ChatModel['ask'];
}

interface ClientOptions {
  readonly baseURL: string;
  readonly apiKey: string;
  readonly defaultHeaders?: Record<string, null>;
  readonly maxRetries: number;
  readonly timeout: number;
  readonly logLevel: 'off';
  readonly fetchOptions: { readonly redirect: 'error' };
}

/** What both SDKs take. The caller times and retries. */
export function clientOptionsOf({ baseUrl, key }: Connection): ClientOptions {
  return {
    baseURL: baseUrl,
    // An SDK wants a key, and looks for the user's own where it is given none.
    apiKey: key ?? 'none',
    defaultHeaders: key ? undefined : { Authorization: null },
    maxRetries: 0,
    timeout: 2 ** 31 - 1,
    // A log would go to standard output, and a redirect would take the request elsewhere.
    logLevel: 'off',
    fetchOptions: { redirect: 'error' },
  };
}
