// Asks one of the models that VS Code offers.
import * as vscode from 'vscode';
import {
  t,
  type AskModel,
  type ChatMessage,
  type ChatRequest,
  type ToolCall,
} from '../../../server/src/protocol';

const TIMEOUT_SECONDS = 120;

export type Ask = (
  request: ChatRequest,
  token: vscode.CancellationToken,
) => Promise<AskModel['result']>;

/** The list can hold a model that takes no input at all. */
export async function editorModels(): Promise<vscode.LanguageModelChat[]> {
  return (await vscode.lm.selectChatModels()).filter(({ maxInputTokens }) => maxInputTokens > 0);
}

export function idOf({ vendor, id }: vscode.LanguageModelChat): string {
  return `${vendor}/${id}`;
}

/** For one run. Once the user or a quota has said no, the rest of the run does not ask again. */
export function askingOf(model: vscode.LanguageModelChat): Ask {
  const { NoPermissions, Blocked, NotFound } = vscode.LanguageModelError;
  const lastingCodes = [NoPermissions, Blocked, NotFound].map((make) => make().code);
  let lasting: AskModel['result'] | undefined;
  return async (request, token) => {
    if (lasting) return lasting;
    const source = new vscode.CancellationTokenSource();
    // A provider may ignore its token, or end its reply as if it were whole.
    const stopped = new Promise<AskModel['result']>((resolve) =>
      source.token.onCancellationRequested(() =>
        resolve({ refusal: t('No answer came within {0} s.', TIMEOUT_SECONDS) }),
      ),
    );
    const timer = setTimeout(() => source.cancel(), TIMEOUT_SECONDS * 1000);
    token.onCancellationRequested(() => source.cancel());
    try {
      return await Promise.race([stopped, replyOf(model, request, source.token)]);
    } catch (error) {
      const failure = { refusal: t('The request failed: {0}', (error as Error).message) };
      if (error instanceof vscode.LanguageModelError && lastingCodes.includes(error.code))
        lasting = failure;
      return failure;
    } finally {
      clearTimeout(timer);
    }
  };
}

async function replyOf(
  model: vscode.LanguageModelChat,
  { system, messages, tools }: ChatRequest,
  token: vscode.CancellationToken,
): Promise<AskModel['result']> {
  const { stream } = await model.sendRequest(
    // The API has no system role.
    [vscode.LanguageModelChatMessage.User(system), ...messages.map(messageOf)],
    {
      justification: t('Preamble tests whether the model picks a skill.'),
      tools: tools.map(({ parameters, ...tool }) => ({ ...tool, inputSchema: parameters })),
    },
    token,
  );
  let text = '';
  const calls: ToolCall[] = [];
  for await (const part of stream) {
    if (part instanceof vscode.LanguageModelTextPart) text += part.value;
    if (part instanceof vscode.LanguageModelToolCallPart)
      calls.push({ id: part.callId, name: part.name, input: part.input });
  }
  return { text, calls };
}

function messageOf(message: ChatMessage): vscode.LanguageModelChatMessage {
  const { User, Assistant } = vscode.LanguageModelChatMessage;
  const partOf = (text: string): vscode.LanguageModelTextPart =>
    new vscode.LanguageModelTextPart(text);
  if (message.role === 'user') return User(message.text);
  if (message.role === 'tool') {
    return User(
      message.results.map(
        ({ id, text }) => new vscode.LanguageModelToolResultPart(id, [partOf(text)]),
      ),
    );
  }
  return Assistant([
    ...(message.text ? [partOf(message.text)] : []),
    ...message.calls.map(
      ({ id, name, input }) => new vscode.LanguageModelToolCallPart(id, name, input ?? {}),
    ),
  ]);
}
