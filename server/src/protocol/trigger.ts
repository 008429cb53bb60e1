// Testing whether the model picks a skill, for the Test Explorer and the commands beside it.
import type { ChatReply, ChatRequest } from '../model/chat';
import type { Place } from './preview';

export type { ChatMessage, ChatReply, ChatRequest, ToolCall } from '../model/chat';

export interface Case {
  readonly query: string;
  readonly shouldTrigger: boolean;
}

export interface SkillView {
  readonly path: string;
  readonly name: string;
  /** Its folder, from the project's root. */
  readonly folder: string;
  /** As it is written, to tell whether a score is older than an edit. */
  readonly description: string;
  readonly place: Place;
  /** The project's harnesses whose catalog it can be tested in. */
  readonly harnesses: readonly { readonly id: string; readonly title: string }[];
  readonly cases: readonly (Case & { readonly place: Place })[];
  readonly faults: readonly { readonly place: Place; readonly message: string }[];
}

/** One of the editor's models, which the server asks through `ASK_MODEL`, or an endpoint. */
export type ModelChoice =
  | { readonly api: 'vscode'; readonly model: string }
  | { readonly api: 'openai' | 'anthropic'; readonly model: string; readonly baseUrl?: string };

/** `id` comes back in each `ASK_MODEL` and `CASES_PROGRESS` that the request causes. */
export interface Asking {
  readonly id: string;
  readonly model: ModelChoice;
}

export interface CaseRun {
  readonly skills: readonly { readonly path: string; readonly cases: readonly Case[] }[];
  /** By default, the first of the project's that reads the skill. */
  readonly harness?: string;
  readonly runs?: number;
  readonly usesCache: boolean;
}

export interface CaseVerdict {
  readonly status: 'passed' | 'failed' | 'error';
  readonly reason: string;
  /** The title of the harness whose catalog was sent. */
  readonly harness: string;
  /** For each run that gave an answer, the skill that was loaded, or `null`. */
  readonly picked: readonly (string | null)[];
  /** As the model got it. */
  readonly description?: string;
}

/** A refusal is for the user to read, and no fault of the server's. */
export type OrRefusal<T> = T | { readonly refusal: string };

export interface TriggerRequests {
  /** The skills of the open folders that have cases, or all of them. */
  'preamble/skills': { params: { all?: boolean }; result: SkillView[] };
  /** The skill that a file is, or holds the cases of. */
  'preamble/skill': { params: { path: string }; result: SkillView | null };
  /** Where requests would go, without any key. */
  'preamble/address': { params: ModelChoice; result: OrRefusal<{ address: string }> };
  'preamble/planCases': {
    params: Asking & CaseRun;
    result: OrRefusal<{ requests: number; text: string }>;
  };
  /** A verdict for each case, in order. Once cancelled, it still gives those that it has. */
  'preamble/runCases': { params: Asking & CaseRun; result: OrRefusal<{ verdicts: CaseVerdict[] }> };
  'preamble/draftCases': {
    params: Asking & { path: string };
    result: OrRefusal<{ cases: Case[] }>;
  };
  /** Has the editor add them to the skill's cases. `path` in the result is the file that it edited. */
  'preamble/addCases': {
    params: { path: string; cases: readonly Case[] };
    result: OrRefusal<{ path: string }>;
  };
}

/** A request from the server. */
export const ASK_MODEL = 'preamble/askModel';
export interface AskModel {
  readonly params: { readonly id: string; readonly request: ChatRequest };
  readonly result: OrRefusal<ChatReply>;
}

/** A notification from the server. */
export const CASES_PROGRESS = 'preamble/casesProgress';
export interface CasesProgress {
  readonly id: string;
  readonly done: number;
  readonly total: number;
}

/** A notification to the server. It is apart from the requests, which a trace would log. */
export const USE_KEY = 'preamble/useKey';
export interface UseKey {
  readonly address: string;
  readonly key?: string;
}
