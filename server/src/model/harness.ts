import type { Cause } from './cause';
import type { Assembly, ChannelId } from './assembly';
import type { Files } from '../files/files';
import type { SourceFile } from '../files/source-file';
import type { CatalogSpec } from './source';
import type { LogFormat } from './log';

/** Picks among a harness's set-ups, by the name of a `Choice`: `profile`, `preset`, `scope`. */
export type Options = Readonly<Record<string, string | undefined>>;

/** The machine that a harness would run on. A harness never asks `process` or `os`. */
export interface Machine {
  readonly home: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly platform: NodeJS.Platform;
  /** Today, as `YYYY-MM-DD`. */
  readonly date: string;
}

/** One start of a harness. */
export interface Session extends Machine {
  /** Tells this session from every other, for `files.memo`. */
  readonly key: string;
  readonly files: Files;
  readonly cwd: string;
  /** The project's root, for showing paths. A harness finds its own root in its own way. */
  readonly root: string;
  readonly options: Options;
  /** Values from the caller, which beat those in files. */
  readonly variables: ReadonlyMap<string, string>;
  /** The model's window in tokens, where the project states it. */
  readonly window?: number;
  /** In an untrusted workspace, the folder that its includes and imports must not leave. */
  readonly confinedTo?: string;
  /** Whether the variables of a prompt file need no declaration. */
  isTemplate(path: string): boolean;
}

/** An option with its values, for a picker. An empty value means none. */
export interface Choice {
  readonly option: string;
  readonly values: readonly string[];
  readonly selected: string;
}

/** Another set-up than the session's own, under which some files are judged. */
export interface Variant {
  readonly options: Options;
  /** Only files in this folder are judged under it. Without one, all are. */
  readonly folder?: string;
}

/** A frontmatter field of a skill that the harness reads. */
export interface SkillField {
  readonly name: string;
  readonly type: 'string' | 'boolean' | 'list' | 'map';
  readonly values?: readonly string[];
}

/** Turns files into an assembly. It reads only through `session.files` and keeps no state. */
export interface Assembler {
  readonly id: string;
  readonly title: string;
  /** The version that it reproduces. */
  readonly version: string;
  /** Whether it was compared with the real program's requests, or only read from source. */
  readonly verified: boolean;
  /** The order in which the channels are sent. */
  readonly channelOrder: readonly ChannelId[];
  /** Everything but the skills. Reading one here would make each edit of a skill redo it all. */
  assemble(session: Session): Assembly;
  /** How it finds and lists skills; nothing if it lists none. It must not read a skill either. */
  catalog?(session: Session): CatalogSpec | undefined;
  choices?(session: Session): Choice[];
  variants?(session: Session): Variant[];
}

/** An agent program, with the facts that rules and editors may ask about it. */
export interface Harness extends Assembler {
  /** Whether a folder of the project, which holds these names, shows that it is used there. */
  isMarkedBy(names: ReadonlySet<string>): boolean;
  /** Whether it applies to a project that has no harness's mark. */
  readonly isDefault?: boolean;
  /** The folders, such as `.claude`, that hold its files in a project. */
  readonly projectFolders: readonly string[];
  /** The names of its instruction files, before any config. */
  readonly instructionNames: readonly string[];
  /** Whether an instruction file below the working folder is added when the agent goes there. */
  readonly loadsOnDemand: boolean;
  /** Where it then adds just one file of that folder, by other rules than at the start: the names, best first. */
  onDemandNames?(session: Session): readonly string[];
  /** Whether a skill was seen to go unused because its description did not open with its trigger. */
  readonly needsTriggerFirst?: boolean;
  readonly skillFields: readonly SkillField[];
  /** The values that the config and the command line may give each option; any, if empty. */
  readonly options?: Readonly<Record<string, readonly string[]>>;
  /** Its home folder, such as `~/.codex`. Which one it is may depend on what exists. */
  homeOf(machine: Machine & { files?: Files }): string;
  /** How to find and read its session logs. */
  readonly log?: LogFormat;
  /** Folders in its home that hold users' skills, besides the catalog's roots. */
  skillPlaces?(session: Session): string[];
  /** Its own account of a skill in one of those that it does not list; empty if files cannot tell. */
  whyUnscanned?(session: Session, skill: SourceFile): Cause[] | undefined;
  /** Names that its config adds to `instructionNames`. */
  configuredNames?(session: Session): string[];
}
