// What a harness's session log shows, in terms that every harness shares.
import type { WalkOptions } from '../files/search';
import type { ChannelId } from './assembly';
import type { Sign } from './release';
import type { Options } from './session';

/** The walk finds every log, whatever its project. */
export interface LogFormat extends WalkOptions {
  /** Where the logs lie in the harness's home. */
  readonly folder: string;
  /** For a harness that keeps its runs in a database: what writes one to a file. */
  readonly exportCommand?: string;
  /** Leaves out the logs that others among them have replaced. */
  current?(found: readonly string[]): string[];
  /** Who ran where, if this record says so. The first that does identifies the log. */
  headerOf(record: unknown): LogHeader | undefined;
  /** A reader keeps what was sent before the conversation, and nothing of the conversation. */
  reader(header: LogHeader): LogReader;
  /** The part of a skill's body that a load would hold; nothing if it varies with the call. */
  comparableBody(body: string): string | undefined;
}

export interface LogHeader {
  readonly id?: string;
  /** As the machine that ran it spells it, like every path in a log. */
  readonly cwd: string;
  /** Milliseconds since 1970. */
  readonly startedAt?: number;
  /** The program's version. */
  readonly version?: string;
  /** What its format shows of the release, where it states no version. */
  readonly sign?: Sign;
  /** Set if the log is in a version of the format that is not known here. */
  readonly unknownFormat?: string;
  /** Set for a sub-agent's log. */
  readonly parent?: { readonly id?: string };
}

export interface LogReader {
  /** Any JSON value may come, and one that is not understood is skipped. */
  accept(record: unknown): void;
  finish(): Transcript;
}

/** Where a session sent something again, this is the last that it sent. */
export interface Transcript {
  /** The set-up that ran, such as `profile` and `preset`. */
  readonly options?: Options;
  /** Other set-ups that would leave the same log. */
  readonly otherOptions?: readonly Options[];
  /** The values that the harness's variables had. */
  readonly variables?: Readonly<Record<string, string>>;
  readonly model?: string;
  /** Set if it was resumed in another folder than it started in. */
  readonly movedTo?: string;
  /** Whether it got as far as a request. Before that, a missing channel proves nothing. */
  readonly hasRequest: boolean;
  /** Channels as they were sent, with the vendor's text. */
  readonly texts: Partial<Record<ChannelId, string>>;
  /** Set where each section of the system prompt is sent without the white space around it. */
  readonly trimsSections?: boolean;
  /** Absent if the log holds no instructions. `now` helps where it does not mark a file's end. */
  readonly instructions?: (now: readonly SentFile[]) => LoggedFile[];
  /** Absent if the log holds no list. */
  readonly skills?: readonly LoggedSkill[];
  readonly loads: readonly SkillLoad[];
}

/** An instruction file as the harness would read it today. */
export interface SentFile {
  readonly path: string;
  readonly text: string;
  readonly isInHome: boolean;
  /** What a budget cuts from its end, which may be all of it. */
  readonly rest: string;
}

export interface LoggedFile {
  /** Where the log says that it lay. */
  readonly path?: string;
  /** Instead of `path`: where it lay within the harness's home. */
  readonly inHome?: string;
  /** Instead of `path`, where the log names no files: the one of today that it stands for. */
  readonly standsFor?: string;
  readonly text: string;
  /** `unknown` where the harness cuts without a mark, and today's file cannot tell. */
  readonly status: 'loaded' | 'truncated' | 'omitted' | 'unknown';
  /** It came after the start, so the files need not give it at the start. */
  readonly isLate?: boolean;
}

export interface LoggedSkill {
  readonly name: string;
  readonly path?: string;
  /** Absent where none was sent. */
  readonly description?: string;
  /** The list's budget took its description, which files alone do not decide. */
  readonly isShortened?: boolean;
  /** It came with the harness or a plugin, unless the user has one of that name. */
  readonly isShipped?: boolean;
  /** It was added after the start, so the files need not give it at the start. */
  readonly isLate?: boolean;
}

/** It has a name, a path or both. */
export interface SkillLoad {
  readonly name?: string;
  readonly path?: string;
  /** What the model got, if the log holds it whole. */
  readonly body?: string;
}
