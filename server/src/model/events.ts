/** Something that happens in a conversation after its first request. */
export type Event =
  /** The agent reads this file. */
  | { readonly read: string }
  /** It loads the skill or command of this name. */
  | { readonly invoke: string; readonly args: string }
  /** It starts the subagent of this name. */
  | { readonly spawn: string };

/** The events at which a text is sent. Text that has none is in the first request. */
export type When =
  /** A file below `base` is read, and matches one of the globs if there are any. */
  | { readonly on: 'read'; readonly base: string; readonly globs?: readonly string[] }
  | { readonly on: 'invoke' | 'spawn'; readonly name: string };
