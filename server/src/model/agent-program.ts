// How a harness's own program is asked which skill it loads.
import type { Options } from './session';

/** What a line of the program's output tells. */
export type AgentEvent =
  /** The model has begun the step of this id. */
  | { readonly step: string }
  /** It has called the skill tool with this argument. */
  | { readonly call: string }
  /** The skill of this name has been loaded, which may be one of the program's own. */
  | { readonly loaded: string }
  | { readonly text: string }
  | { readonly error: string }
  | { readonly isOver: true };

export interface AgentContext {
  /** What each of the `inquiries` printed. */
  readonly answers: readonly string[];
  readonly model?: string;
  /** An empty folder outside the one that it works in, gone after the run. */
  readonly spare: string;
}

export interface AgentStart {
  /** With these, it reads the request from standard input and prints a line of JSON for each event. */
  readonly args: readonly string[];
  /** To write in the spare folder first, by name. */
  readonly files?: Readonly<Record<string, string>>;
}

export interface AgentProgram {
  /** Its name on the PATH. */
  readonly command: string;
  /** The set-up that `start` runs it under. */
  readonly options?: Options;
  /** Where it looks, from its working folder. */
  readonly instructionsFile: string;
  readonly skillsFolder: string;
  /** The frontmatter keys that make the text of an entry. */
  readonly listingKeys: readonly string[];
  /** Global. Its group is the name of a skill that a request loads by itself, without the model. */
  readonly typedSkill: RegExp;
  /** Instructions or a request, changed so that they pull in no file and start no command. */
  inert?(text: string): string;
  /** The arguments with which it prints its settings, so that `start` knows what to switch off. */
  readonly inquiries: readonly (readonly string[])[];
  /** It throws where it cannot switch off all that writes or runs. */
  start(context: AgentContext): AgentStart;
  eventsIn(line: unknown): AgentEvent[];
}

export interface AgentJob {
  /** All that its working folder holds, by relative path. */
  readonly files: ReadonlyMap<string, string>;
  readonly input: string;
  /** True ends the program. */
  isEnough(event: AgentEvent): boolean;
}

/** Runs the program once. It rejects if that ends first, with a message that is fit to show. */
export type Agent = (job: AgentJob, signal: AbortSignal) => Promise<void>;
