/** The name of the hook's script, which also tells Preamble's files and entries from the user's. */
export const HOOK_NAME = 'preamble-hook';

export interface Connection {
  readonly id: string;
  readonly title: string;
  readonly isConnected: boolean;
  /** What connecting would add or, for one that is connected, what disconnecting would remove. */
  readonly changes: readonly { readonly path: string; readonly own: string }[];
  /** Why its settings cannot be changed. */
  readonly fault?: string;
}

/** `script` is the path that the hook is to run. */
export interface ConnectRequests {
  'preamble/connections': { params: { script: string }; result: Connection[] };
  'preamble/connect': {
    params: { script: string; id: string; isWanted: boolean };
    result: { isDone: boolean; message: string };
  };
}
