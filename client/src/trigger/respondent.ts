// The one way from the editor to a model: nothing is sent before the user has agreed to where it goes.
import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import { ASK_MODEL, CASES_PROGRESS, sentences, t, USE_KEY } from '../../../server/src/protocol';
import type {
  Asking,
  AskModel,
  Case,
  CaseRun,
  CasesProgress,
  CaseVerdict,
  UseKey,
} from '../../../server/src/protocol';
import type { ClientContext } from '../context';
import { chooseModel, chosenModel, secretOf, testSettings } from './choose-model';
import { askingOf, editorModels, idOf, type Ask } from './editor-model';
import { accepted } from './refusal';

const AGREED = 'agreedAddresses';

interface Destination extends Asking {
  /** The model's name, for a score. */
  readonly name: string;
  readonly address: string;
  /** Completes "go to …". */
  readonly where: string;
  readonly ask?: Ask;
}

export interface Outcome {
  readonly model: string;
  readonly verdicts: readonly CaseVerdict[];
}

/** Each method gives nothing if the user declines or cancels, and rejects with a message that is fit to show. */
export class Respondent {
  private readonly open = new Map<string, { ask?: Ask; report(step: CasesProgress): void }>();

  constructor(private readonly context: ClientContext) {
    const { client, extension } = context;
    extension.subscriptions.push(
      client.onRequest<AskModel['result'], void>(
        ASK_MODEL,
        async (
          { id, request }: AskModel['params'],
          token: vscode.CancellationToken,
        ): Promise<AskModel['result']> =>
          this.open.get(id)?.ask?.(request, token) ?? { refusal: t('The run was stopped.') },
      ),
      client.onNotification(CASES_PROGRESS, (step: CasesProgress) =>
        this.open.get(step.id)?.report(step),
      ),
    );
  }

  /** `tell` gets what the run will take, before it starts. */
  async run(
    cases: Omit<CaseRun, 'runs'>,
    tell?: (plan: string) => void,
    token?: vscode.CancellationToken,
  ): Promise<Outcome | undefined> {
    const { server } = this.context;
    const destination = await this.destination();
    if (!destination) return undefined;
    const { id, model, name } = destination;
    const run = {
      ...cases,
      id,
      model,
      runs: Math.max(1, Math.floor(testSettings().get('runs', 1)) || 1),
    };
    const { requests, text } = accepted(await server.ask('preamble/planCases', run));
    // Also with every answer in the cache, a skill may have to be asked for outright.
    if (!(await this.isAgreed(destination, text))) return undefined;
    tell?.(requests > 0 ? sentences(noticeOf(destination), text) : t('No request is needed.'));
    const answer = await this.withProgress(destination, token, (stop) =>
      server.ask('preamble/runCases', run, stop),
    );
    return answer && { model: name, verdicts: accepted(answer).verdicts };
  }

  async draft(path: string): Promise<Case[] | undefined> {
    const destination = await this.destination();
    if (!destination || !(await this.isAgreed(destination))) return undefined;
    const { id, model } = destination;
    const answer = await this.withProgress(destination, undefined, (stop) =>
      this.context.server.ask('preamble/draftCases', { id, model, path }, stop),
    );
    return answer && accepted(answer).cases;
  }

  private async destination(): Promise<Destination | undefined> {
    const { client, extension, server } = this.context;
    const model = chosenModel() ?? (await chooseModel(this.context));
    if (!model) return undefined;
    const { address } = accepted(await server.ask('preamble/address', model));
    const known = { id: randomUUID(), model, address };
    if (model.api === 'vscode') {
      const found = (await editorModels()).find((each) => idOf(each) === model.model);
      if (!found) return (await chooseModel(this.context)) && this.destination();
      const where = t('{0}, through its provider in VS Code ({1})', found.name, found.vendor);
      return { ...known, name: found.name, where, ask: askingOf(found) };
    }
    const params: UseKey = { address, key: await extension.secrets.get(secretOf(address)) };
    // Straight to the process: the client would write it to the output when it traces.
    client.serverProcess?.send({ jsonrpc: '2.0', method: USE_KEY, params });
    return { ...known, name: model.model, where: address };
  }

  /** Asked once in a workspace for each model of the editor, and for each endpoint. */
  private async isAgreed(destination: Destination, plan?: string): Promise<boolean> {
    const { workspaceState } = this.context.extension;
    const agreed = workspaceState.get<string[]>(AGREED, []);
    if (agreed.includes(destination.address)) return true;
    const detail = [
      noticeOf(destination),
      t('Nothing from your home or from outside the project is sent.'),
      plan,
      t('In this workspace, you are asked once for each destination.'),
    ];
    const answer = await vscode.window.showInformationMessage(
      t('Send text from this project to {0}?', destination.name),
      { modal: true, detail: detail.filter(Boolean).join('\n\n') },
      t('Send'),
    );
    if (answer) await workspaceState.update(AGREED, [...agreed, destination.address]);
    return !!answer;
  }

  /** A run with a token of its own has its own stop button, and keeps what was answered before it. */
  private withProgress<T>(
    { id, ask }: Destination,
    token: vscode.CancellationToken | undefined,
    work: (token: vscode.CancellationToken) => Promise<T>,
  ): Thenable<T | undefined> {
    const location = vscode.ProgressLocation[token ? 'Window' : 'Notification'];
    const options = { location, title: t('Asking the model'), cancellable: !token };
    return vscode.window.withProgress(options, async (progress, own) => {
      const report = ({ done, total }: CasesProgress): void =>
        progress.report({
          message: t('{0} of {1} runs are done.', done, total),
          increment: 100 / total,
        });
      this.open.set(id, { ask, report });
      const result = await work(token ?? own).finally(() => this.open.delete(id));
      return own.isCancellationRequested ? undefined : result;
    });
  }
}

function noticeOf({ where }: Destination): string {
  return t(
    "The project's instructions, the skills' names and descriptions and the queries go to {0}.",
    where,
  );
}
