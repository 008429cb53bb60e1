/** A file of Preamble's own, or one entry in a list of the user's JSON or YAML settings. */
export type HookFile = { readonly path: string } & (
  { readonly text: string } | { readonly keys: readonly string[]; readonly entry: object }
);

/** The command that reads a tool call on its standard input, and prints the findings. */
export interface HookCommand {
  readonly words: readonly string[];
  /** The same, quoted for this system's shell. */
  readonly line: string;
}

/** How a harness runs a command after the agent has edited a file, and shows it the output. */
export interface Hook {
  /** What goes into its home, in the order in which to write it. */
  files(home: string, command: HookCommand): HookFile[];
  /** What the command prints so that the text reaches the model. */
  reply(text: string): string;
  /** What the user must still do. */
  advice?(): string;
}
