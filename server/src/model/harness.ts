import type { Files } from '../files/files';
import type { DataNode } from '../syntax/data';
import type { AgentProgram } from './agent-program';
import type { Assembly, Part, Slot } from './assembly';
import type { Callee, Past } from './conversation';
import type { Hook } from './hook';
import type { Kind } from './kinds';
import type { LogFormat } from './log';
import type { Install } from './mount';
import type { Release, Sign } from './release';
import type { Machine, Options, Session } from './session';
import type { SkillTool } from './skill-tool';
import type { CatalogForm, Found, Mounted, Source } from './source';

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

/** A frontmatter field that the harness reads. */
export interface SkillField {
  readonly name: string;
  readonly type: 'string' | 'boolean' | 'list' | 'map';
  readonly values?: readonly string[];
}

export interface SettingHelp {
  readonly name: string;
  /** Markdown. */
  readonly meaning?: string;
  readonly values?: readonly string[];
}

export interface Snippet {
  readonly label: string;
  readonly detail: string;
  /** In the snippet syntax of the language server protocol. */
  readonly lines: readonly string[];
}

export interface SettingsHelp {
  /** The keys of the innermost of these maps, which `path` leads to. */
  keysAt(session: Session, path: readonly string[], maps: readonly DataNode[]): SettingHelp[];
  snippets(session: Session, fileName: string): Snippet[];
}

/** The tools that a harness has itself. */
export interface Toolset {
  readonly names: ReadonlySet<string>;
  /** What else it takes for a name: a wildcard, or the tool of an MCP server. */
  readonly added?: RegExp;
  /** Set where any name may be a tool, so that only a slip for one of its own is a fault. */
  readonly isOpen?: boolean;
}

/** Turns files into an assembly. It reads only through `session.files` and keeps no state. */
export interface Assembler {
  readonly id: string;
  readonly title: string;
  /**
   * Each holds until the next. The first is the usual one, which a session gets for want of a sign:
   * the newest that is recorded, unless a later one has `above`.
   */
  readonly releases: readonly [Release, ...Release[]];
  /** What tells its releases apart. The session that it is given has the usual one. */
  signs?(session: Session): Sign[];
  /** Its channels, in the order in which they are sent. */
  readonly slots: readonly Slot[];
  /** Where it looks at the start, best first. It reads none of their files. */
  sources?(session: Session): Source[];
  /** What a plugin or marketplace in this folder adds. With nothing, its skills are installed one by one. */
  mount?(session: Session, install: Install): Mounted | undefined;
  /** Everything but the catalogs, from the files of the sources that are not listed there. */
  assemble(session: Session, found: readonly Found[]): Assembly;
  readonly catalogs?: readonly CatalogForm[];
  /** What it adds when the agent reads a file. A part that waits for another file stays on demand. */
  onRead?(session: Session, path: string, past: Past): Part[];
  /** What it adds when a skill or command is invoked. By default, the body as its entry has it. */
  onInvoke?(session: Session, callee: Callee, args: string, past: Past): Part[];
  /** A subagent's first request, from that of the main agent. */
  onSpawn?(session: Session, callee: Callee, main: Assembly, past: Past): Assembly;
  readonly tools?: Toolset;
  /** The subagents that have no file: its own, and those that its config defines. */
  builtInSubagents?(session: Session): ReadonlySet<string>;
  /** Whether a subagent that names this skill under `skills` starts with its body. */
  preloads?(entry: Part): boolean;
  /** What it fills in, in an entry's body, each as it is written. Inline commands are `` !` ``. */
  placeholdersOf?(session: Session, entry: Part): readonly string[];
  /** Tests a path from a `when`'s base, with forward slashes, against its globs. */
  globMatcher?(globs: readonly string[]): (relative: string) => boolean;
  choices?(session: Session): Choice[];
  variants?(session: Session): Variant[];
}

/** An agent program, with the facts that rules and editors may ask about it. */
export interface Harness extends Assembler {
  /**
   * Its files in a project before any config, modelled or not: each a name, or a glob from a
   * working folder. Its home stands for the first folder that is named for skills.
   */
  readonly patterns: Readonly<Partial<Record<Kind, readonly string[]>>>;
  /** Whether a folder of the project, which holds these names (`.github/x` among them), shows that it is used there. */
  isMarkedBy(names: ReadonlySet<string>): boolean;
  /** Whether it is assumed where no harness is in use. */
  readonly isDefault?: boolean;
  /** The same, but only for a collection of skills that has no manifest. */
  readonly isCollectionDefault?: boolean;
  /** The name of a file for which it is assumed, whichever harnesses are in use. */
  readonly assumedBy?: string;
  /** Whether a skill was seen to go unused because its description did not open with its trigger. */
  readonly needsTriggerFirst?: boolean;
  readonly skillFields: readonly SkillField[];
  /** The frontmatter fields that it reads in its other kinds of file. */
  readonly otherFields?: Readonly<Partial<Record<Kind, readonly SkillField[]>>>;
  /** The values that the config and the command line may give each option; any, if empty. */
  readonly options?: Readonly<Record<string, readonly string[]>>;
  /** Its home folder, such as `~/.codex`. Which one it is may depend on what exists. */
  homeOf(machine: Machine & { files?: Files }): string;
  /** The JSON file of a project, and the key in it, that list the names of its instruction files. */
  readonly namesSetting?: { readonly file: string; readonly key: readonly string[] };
  /** The commands and skills that come with it. */
  readonly builtInNames?: ReadonlySet<string>;
  /** The settings of VS Code that it follows. */
  readonly editorSettings?: readonly string[];
  /** Help for editing the files that `patterns.config` names. */
  readonly settingsHelp?: SettingsHelp;
  /** How its model loads a skill, where that is known. */
  skillTool?(session: Session): SkillTool;
  /** How its agent can be shown the findings that its edits cause. */
  readonly hook?: Hook;
  /** How its own program is asked which skill it loads. */
  readonly program?: AgentProgram;
  /** How to find and read its session logs. */
  readonly log?: LogFormat;
}
