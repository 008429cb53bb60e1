import { ErrorCodes, ResponseError } from 'vscode-languageserver';
import type { ServerContext } from './context';

/** Offers the commands that the features before it have added. */
export function commands({ capabilities, commands, connection }: ServerContext): void {
  capabilities.executeCommandProvider = { commands: [...commands.keys()], workDoneProgress: true };
  connection.onExecuteCommand(({ command, arguments: args = [] }, token, progress) => {
    const run = commands.get(command);
    if (!run) return new ResponseError(ErrorCodes.InvalidParams, `Unknown command: ${command}`);
    return run(args, token, progress);
  });
}
