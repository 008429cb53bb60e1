// A conversation with a model, in no API's format.

export interface ToolCall {
  readonly id: string;
  readonly name: string;
  /** Absent where the model's arguments are not JSON. */
  readonly input?: unknown;
}

export interface ChatReply {
  readonly text: string;
  readonly calls: readonly ToolCall[];
  /** Set where a limit on tokens ended it. */
  readonly isCut?: boolean;
  /** As the API gave it. Some APIs want their reasoning back with the results of the calls. */
  readonly original?: unknown;
}

export type ChatMessage =
  | { readonly role: 'user'; readonly text: string }
  | ({ readonly role: 'assistant' } & ChatReply)
  | { readonly role: 'tool'; readonly results: readonly { id: string; text: string }[] };

export interface ChatTool {
  readonly name: string;
  readonly description: string;
  readonly parameters: { readonly type: 'object'; readonly [keyword: string]: unknown };
}

export interface ChatRequest {
  /** A model without a system role takes it as a first message of the user's. */
  readonly system: string;
  readonly messages: readonly ChatMessage[];
  readonly tools: readonly ChatTool[];
}

export interface ChatModel {
  /** Tells it from every other model and endpoint. It holds no key. */
  readonly id: string;
  /** Rejects on a time-out, a refusal or any other failure, with a message that is fit to show. */
  ask(request: ChatRequest, signal: AbortSignal): Promise<ChatReply>;
}
