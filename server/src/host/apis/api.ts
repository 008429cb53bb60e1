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

/** The caller times and retries. A log would go to standard output, and a redirect could take the key along. */
export const CLIENT_OPTIONS = {
  maxRetries: 0,
  timeout: 2 ** 31 - 1,
  logLevel: 'off',
  fetchOptions: { redirect: 'error' },
} as const;

/** An SDK wants a key, and looks for the user's own where it is given none. Its header is left out. */
export const NO_KEY = 'none';
