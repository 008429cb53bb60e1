// The assembled prompt, as the panel draws it.
import type { BudgetShare, ChannelId, Input, PartKind, Status } from '../model/assembly';
import type { RequestFormat } from '../model/request-tools';
import type { Value } from '../model/values';

export type { Value };

export interface Position {
  readonly line: number;
  readonly character: number;
}

export interface Place {
  readonly path: string;
  readonly start: Position;
  readonly end: Position;
}

export interface LinkView {
  readonly label: string;
  readonly place: Place;
}

/** One start of one harness, or one prompt file in one scope. */
export interface Setup {
  /** The file or folder that it was opened for, which decides the project. */
  readonly path: string;
  /** That project's root. The server fills it in. */
  readonly root?: string;
  /** A harness's id, or `prompt` to read `options.file` as a prompt file. */
  readonly harness: string;
  readonly cwd: string;
  readonly options: Readonly<Record<string, string>>;
  readonly variables?: Readonly<Record<string, Value>>;
  /** Goes past the first request: to where this agent file is delivered, or any other is read. */
  readonly step?: string;
  /** Whether the project's own plugins and skills are taken for installed. */
  readonly asInstalled?: boolean;
}

/** What the user has picked for one project or one file. The rest follows the active file. */
export interface Picked {
  readonly harness?: string;
  readonly cwd?: string;
  /** By harness. */
  readonly options?: Readonly<Record<string, Setup['options']>>;
  /** For a file: whether to read it as a prompt file, or to show a harness. */
  readonly isPrompt?: boolean;
  /** For a file: the step to show while it is active, in place of its own. Empty for none. */
  readonly step?: string;
  /** For a file: whether to take its project for installed. */
  readonly asInstalled?: boolean;
}

/** By a project's root, or by file. */
export type Picks = Readonly<Record<string, Picked>>;

export interface SetupParams {
  readonly path: string;
  /** It is kept if it shows the file already. */
  readonly current?: Setup;
  readonly picks?: Picks;
  /** Whether the user asked for this file. If not, only agent files get a set-up. */
  readonly isAsked: boolean;
  /** Any other file than an agent file stands for its project. */
  readonly wantsProject?: boolean;
  /** A pick gives way where it would keep the file out of the prompt. */
  readonly mustShow?: boolean;
}

export interface PreviewParams {
  readonly setup: Setup;
  /** Keys of the skills whose bodies are wanted. */
  readonly bodies: readonly string[];
  /** The revision that the client holds. With any other than the last, all is sent again. */
  readonly since?: string;
}

/** The parts are sent only where they differ from the last revision. */
export interface PreviewUpdate {
  readonly revision: string;
  readonly header: PreviewHeader;
  /** The keys of each channel's parts, for the channels where they have changed. */
  readonly keys: Partial<Record<ChannelId, readonly string[]>>;
  readonly parts: readonly PartView[];
}

export interface PreviewHeader {
  /** The harness's name, or the prompt file's. */
  readonly title: string;
  /** The set-up in a few words: "dsh · web". */
  readonly label: string;
  readonly headline: Headline;
  /** The keys of the parts that the open file gives. */
  readonly own: readonly string[];
  /** Whether the open file is a skill, a command or a subagent. */
  readonly isEntry: boolean;
  /** What the pickers are set to, in one line. */
  readonly summary: string;
  readonly pickers: readonly Picker[];
  /** Absent for a project that has nothing to install. */
  readonly asInstalled?: boolean;
  readonly notices: readonly Notice[];
  /** What the preview rests on: the release, and all that is assumed. */
  readonly basis: readonly string[];
  /** Those that are half used. */
  readonly budgets: readonly BudgetView[];
  readonly inputs: readonly InputView[];
  readonly channels: readonly ChannelView[];
}

/** What becomes of the open file. */
export interface Headline {
  readonly status: Status;
  readonly isFailure: boolean;
  /** A sentence without its stop, as the page may add the count of tokens. */
  readonly text: string;
  readonly isCounted?: boolean;
  /** Why, and what to do. */
  readonly detail?: string;
  /** The part of which the detail speaks. */
  readonly key?: string;
  /** Where the finding on the loss stands, and so its quick fixes. */
  readonly fault?: Place;
  /** The fault, the winner or the setting. */
  readonly links: readonly LinkView[];
  /** Whether another set-up would show the file that this one lacks. */
  readonly canShow?: boolean;
  /** That the harness is a guess, or was not compared with the real program. */
  readonly doubts: readonly string[];
  readonly isGuess?: boolean;
}

/** Another harness of the project, with what it makes of the open file. */
export interface OtherHarness extends StatusView {
  readonly id: string;
  readonly title: string;
  readonly isFailure: boolean;
}

export interface Picker {
  readonly id: string;
  readonly label: string;
  readonly selected: number;
  readonly choices: readonly PickerChoice[];
}

export interface PickerChoice {
  readonly label: string;
  /** The heading that it stands under. */
  readonly group?: string;
  /** What is picked: a harness, a folder, an option or a step. A prompt file comes with its `file`. */
  readonly change: Partial<Setup>;
}

export interface Notice {
  readonly severity: 'error' | 'warning' | 'info';
  readonly message: string;
  readonly link?: LinkView;
}

export interface BudgetView {
  readonly channel: ChannelId;
  readonly title: string;
  /** "62% of the limit is used". */
  readonly text: string;
  /** The setting's name and the figures: "maxBytes: 40,000 of 65,536 bytes". */
  readonly usage: string;
  readonly setAt?: Place;
  readonly limit: number;
  readonly used: number;
  readonly shares: readonly BudgetShare[];
}

export interface InputView extends Omit<Input, 'declaration'> {
  readonly declaration?: Place;
}

export interface ChannelView {
  readonly id: ChannelId;
  readonly title: string;
  readonly open: string;
  readonly separator: string;
  readonly close: string;
}

export interface StatusView {
  readonly status: Status;
  readonly statusLabel: string;
}

export interface PartView extends StatusView {
  /** The same from one revision to the next. */
  readonly key: string;
  readonly kind: PartKind;
  readonly name: string;
  readonly order?: number;
  readonly isSent: boolean;
  /** Set where it is not sent yet, and is no loss: it is loaded on demand, or the user calls on it. */
  readonly isLater?: boolean;
  /** Set where no file of the user's has a word in it. */
  readonly isVendors?: boolean;
  readonly reason?: string;
  readonly advice?: string;
  /** Absent for vendor text of unknown size. */
  readonly bytes?: number;
  readonly source?: LinkView;
  /** The winner, the fault, the setting. */
  readonly links: readonly LinkView[];
  /** Those that are neither `cut` nor `body`, joined, are what the part sends. */
  readonly passages: readonly Passage[];
  readonly hasBody?: boolean;
}

export interface Passage {
  /** A `wrapper` stands around a whole file, and only the exact text shows it. */
  readonly role: 'wrapper' | 'framing' | 'text' | 'cut' | 'body';
  readonly text: string;
  readonly bytes: number;
  /** In order and apart. */
  readonly marks: readonly Mark[];
}

/** A variable's value, or without `variable`, text that the harness has put in. */
export interface Mark {
  readonly start: number;
  readonly end: number;
  readonly variable?: {
    readonly name: string;
    readonly origin: string;
    readonly declaration?: Place;
  };
}

/** A place in the preview. */
export interface Spot {
  readonly key: string;
  /** An index into the part's passages. A skill's body is the last, whether it was sent or not.
   * Its name is at -1. */
  readonly passage: number;
  readonly offset: number;
}

export interface Match {
  readonly start: Spot;
  readonly end: Spot;
}

export interface FindParams {
  readonly query: string;
  /** Whether to search only what is sent. */
  readonly isExact: boolean;
}

export interface Found {
  readonly query: string;
  readonly matches: readonly Match[];
  readonly hasMore: boolean;
}

export interface TokenCounts {
  readonly encoding: string;
  /** In every request: from the open file, from all the user's files, and from the harness. */
  readonly own: number;
  readonly users: number;
  readonly vendors: number;
  /** By key. */
  readonly parts: Readonly<Record<string, number>>;
  readonly bodies: Readonly<Record<string, number>>;
}

export interface Unsent {
  readonly start: Position;
  readonly end: Position;
  readonly reason: string;
  /** Set where a cut falls: "Codex cuts here". */
  readonly label?: string;
}

export interface ExportFields {
  /** The last two give the lines that load a prompt file. */
  readonly format: 'text' | RequestFormat | 'typescript' | 'python';
  readonly model?: string;
  readonly message?: string;
  readonly maxTokens?: number;
}

export interface ExportParams extends ExportFields {
  readonly setup: Setup;
  /** As text, this channel's bytes alone. */
  readonly channel?: ChannelId;
}

export interface Exported {
  readonly text: string;
  /** Why `render` would give nothing. The text may then be looked at, but not handed out. */
  readonly refusal?: string;
  /** What keeps it from being sent as it is. */
  readonly notes: readonly string[];
}

export interface PreviewRequests {
  /** The set-up in which to show a file; `null` to leave the panel as it is. */
  'preamble/setup': { params: SetupParams; result: Setup | null };
  'preamble/preview': { params: PreviewParams; result: PreviewUpdate };
  /** These six are about the preview that was asked for last. */
  'preamble/tokens': { params: object; result: TokenCounts | null };
  'preamble/otherHarnesses': { params: object; result: OtherHarness[] | null };
  /** The title of the quick fix for the headline's loss. It may take seconds to find. */
  'preamble/fix': { params: object; result: string | null };
  'preamble/find': { params: FindParams; result: Found | null };
  'preamble/sourceOf': { params: Spot; result: Place | null };
  'preamble/spotOf': { params: { path: string; position: Position }; result: Spot | null };
  /** Without a set-up, the text that a budget cuts from the file, in any harness that applies. */
  'preamble/unsent': { params: { path: string; setup?: Setup }; result: Unsent[] };
  /** The prompt as text, laid out for the diff editor. */
  'preamble/compared': { params: { setup: Setup }; result: string };
  'preamble/export': { params: ExportParams; result: Exported };
}
