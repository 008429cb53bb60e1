import type { Event } from '../../server/src/model/events';
import type { Protocol, Request, ToolCall } from './mock';
import type { Probe, SkillToLoad, Workspace } from './probe';

export const CHANNELS = ['system', 'context', 'instructions', 'skills'] as const;
export type Channels = Record<(typeof CHANNELS)[number], string | null>;

/** One skill in a catalog. */
export interface Entry {
  name: string;
  /** The entry's own bytes. */
  text: string;
  description?: string;
  path?: string;
  /** Whether it comes with the harness, where the catalog shows that. */
  shipped?: boolean;
}

export interface LaunchContext {
  /** The `node_modules` that holds the harness, or its virtual environment if it is from PyPI. */
  modules: string;
  node: string;
  mockUrl: string;
  /** A folder outside the workspace, gone after the run. */
  scratch: string;
  workspace: Workspace;
}

export interface Launch {
  command: string[];
  /** Commands to run first, such as those that install a plugin. One may fail. */
  setUp?: string[][];
  /** A command to run after a whole turn, which writes the log out of a database. */
  exportLog?: string[];
  env: Record<string, string>;
  /** For a harness that runs as a server: sends the prompt, and resolves with why it refused. */
  converse?(signal: AbortSignal, output: () => string): Promise<string | undefined>;
}

export interface LogFormat {
  /** Matches the log's path in the scratch home. */
  file: RegExp;
  /** Matches the start of a line that is wire format, and so survives scrubbing. */
  framing: RegExp;
  loadSkill(skill: SkillToLoad, request: Request): ToolCall;
}

export interface Editing {
  /** The usual command, with leave to edit files and to run hooks. */
  command(usual: string[]): string[];
  env?: Record<string, string>;
  /** The case's arguments. */
  args?: string[];
  write(path: string, text: string, before?: string): ToolCall;
}

/** All that the recorder knows of one harness. */
export interface Driver {
  id: string;
  package: string;
  /** Where the package is published, if not on npm. */
  registry?: 'pypi';
  /** Matches the dependencies on PyPI that need a build from source, and that a run does without. */
  omits?: RegExp;
  /** The version that the cases were recorded from. */
  version: string;
  /** For earlier recorded versions, which are installed or started in another way. */
  earlier?: Driver[];
  /** The harness's own release in a version of the package, where the two are numbered apart. */
  releaseIn?(version: string): string;
  /** The major version of Node that it needs, unless it is a binary. */
  node?: number;
  /** Further packages that an install lacks so far, as `name@version`. */
  missing?(modules: string, version: string): string[];
  /** A folder in the package whose own dependencies its install script would fetch. */
  innerPackage?: string;
  protocol: Protocol;
  launch(context: LaunchContext): Launch;
  /** How the model brings the event about; nothing where the user does, in the message. */
  call(event: Event, workspace: Workspace): ToolCall | ToolCall[] | undefined;
  split(request: Request): Channels;
  /** Where the vendor's preface ends, if all of the instructions from there on is comparable. */
  instructionsFrom?: string;
  /** Further stretches of the instructions that hold no vendor prose. */
  instructionPieces?(instructions: string): string[];
  /** The absolute paths of the files in the instructions, where these can be told. */
  files?(instructions: string, probe: Probe): string[] | undefined;
  entries(skills: string): Entry[];
  /** Its further lists, such as that of the subagents, without the vendor's prose and entries. */
  lists?(request: Request): string[];
  /** For a catalog without paths: the arguments under which it lists every shipped skill. */
  shippedSkillArgs?: string[];
  /** The texts that the workspace could put in the system prompt, with their `{{variables}}`. */
  personas?(probe: Probe): string[];
  /** Instead of `personas`: all that lies between the vendor's texts, or their placeholders. */
  systemPieces?(system: string): string[];
  log?: LogFormat;
  /** For a harness that `preamble connect` knows. */
  editing?: Editing;
  /** What the program prints of its own config, without prose, when it is run in this empty home. */
  configFacts?(modules: string, home: string): object;
}

export const PROMPT = 'hello';
export const DUMMY_KEY = 'dummy';
/** Where a harness, and `render` beside it, looks for programs. */
export const SYSTEM_PATH = '/usr/bin:/bin';
export const PLATFORM = `${process.platform}-${process.arch}`;
