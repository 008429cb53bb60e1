// Runs inside VS Code, and does there what the user would: it switches the chat on and sends a message.
import { renameSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { commands, ConfigurationTarget, lm, Uri, workspace } from 'vscode';

const POLL_MS = 500;
const POLLS_A_SEARCH = 20;
const MANAGE = 'workbench.action.chat.manage';
const MODEL = { vendor: 'customendpoint' };

/** What the driver asks for, in the variable `RECORD_TASK`. */
export interface Task {
  message: string;
  attached: string[];
  /** Where the `Answer` goes once the chat has ended. */
  answerFile: string;
}

export interface Answer {
  /** What the chat shows in place of a reply. */
  refusal?: string;
  /** A fault that says nothing about the workspace. */
  failure?: string;
}

/**
 * A search for agents that is cancelled at the start leaves their list empty until a setting
 * changes. A whole list has Copilot's own agent, Plan.
 */
async function untilAgentsAreListed(): Promise<void> {
  const isListed = async (): Promise<boolean> => {
    const query = { sourceCustomAgent: 'Plan' };
    const found = await commands.executeCommand<object[]>(
      'workbench.action.chat.getHandoffs',
      query,
    );
    return found.length > 0;
  };
  for (let poll = 1; !(await isListed()); poll++) {
    await sleep(POLL_MS);
    if (poll % POLLS_A_SEARCH > 0) continue;
    await workspace
      .getConfiguration('chat')
      .update('agentFilesLocations', { [`nowhere-${poll}`]: false }, ConfigurationTarget.Global);
  }
}

async function chat({ message, attached }: Task): Promise<Answer> {
  // Copilot is switched off in a new profile until the models are managed.
  while (!(await commands.getCommands()).includes(MANAGE)) await sleep(POLL_MS);
  await commands.executeCommand(MANAGE);
  while ((await lm.selectChatModels(MODEL)).length === 0) await sleep(POLL_MS);
  await untilAgentsAreListed();
  const result = await commands.executeCommand<{ errorDetails?: { message: string } } | undefined>(
    'workbench.action.chat.open',
    {
      query: message,
      mode: 'agent',
      modelSelector: MODEL,
      attachFiles: attached.map((path) => Uri.file(path)),
      blockOnResponse: true,
    },
  );
  return { refusal: result?.errorDetails?.message };
}

export function activate(): void {
  const task: Task = JSON.parse(process.env.RECORD_TASK ?? '');
  void chat(task)
    .catch((error): Answer => ({ failure: String(error) }))
    .then((answer) => {
      writeFileSync(`${task.answerFile}.new`, JSON.stringify(answer));
      renameSync(`${task.answerFile}.new`, task.answerFile);
    });
}
