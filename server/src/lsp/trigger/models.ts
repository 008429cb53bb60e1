// The model that the editor names. Nothing in a project has a say in it.
import { CancellationTokenSource, type Connection } from 'vscode-languageserver';
import { addressOf, APIS, endpointModel, faultOfBaseUrl } from '../../host/endpoint';
import type { ChatModel } from '../../model/chat';
import { ASK_MODEL, USE_KEY } from '../../protocol';
import type { Asking, AskModel, ModelChoice, UseKey } from '../../protocol';
import type { ServerContext } from '../context';

export class Models {
  /** By address, so that a key goes only where it was typed for. */
  private readonly keys = new Map<string, string | undefined>();

  constructor(private readonly context: ServerContext) {
    context.connection.onNotification(USE_KEY, ({ address, key }: UseKey) => {
      this.keys.set(address, key);
    });
  }

  /** It throws for an address that is none. */
  addressOf(choice: ModelChoice): string {
    if (choice.api === 'vscode') return choice.model;
    const baseUrl = choice.baseUrl || APIS[choice.api].baseUrl;
    const fault = faultOfBaseUrl(baseUrl);
    if (fault) throw new Error(fault);
    return addressOf({ ...choice, baseUrl });
  }

  modelOf({ id, model: choice }: Asking): ChatModel {
    const { connection, workspace } = this.context;
    if (choice.api === 'vscode') return editorModel(connection, id, choice.model);
    const address = this.addressOf(choice);
    const { baseUrl: usual, variables } = APIS[choice.api];
    const inherited = address === usual ? workspace.settings.machine.env[variables.key] : undefined;
    const key = this.keys.get(address) || inherited?.trim() || undefined;
    return endpointModel({ ...choice, baseUrl: choice.baseUrl || usual, key });
  }
}

function editorModel(connection: Connection, id: string, model: string): ChatModel {
  return {
    id: JSON.stringify(['vscode', model]),
    async ask(request, signal) {
      signal.throwIfAborted();
      const source = new CancellationTokenSource();
      const cancel = (): void => source.cancel();
      signal.addEventListener('abort', cancel);
      const params: AskModel['params'] = { id, request };
      const reply = await connection
        .sendRequest<AskModel['result']>(ASK_MODEL, params, source.token)
        .finally(() => signal.removeEventListener('abort', cancel));
      // A reply that was cut short would count as "not loaded", and be kept.
      signal.throwIfAborted();
      if ('refusal' in reply) throw new Error(reply.refusal);
      return reply;
    },
  };
}
