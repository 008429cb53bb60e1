import * as paths from '../../files/paths';
import type { Hook, HookCommand } from '../../model/hook';

/** A hook in the form that Claude Code brought in. `tools` is a regular expression. */
export function commandHook(fileName: string, event: string, tools: string): Hook {
  return {
    files: (home, { line }) => [
      {
        path: paths.child(home, fileName),
        keys: ['hooks', event],
        entry: { matcher: tools, hooks: [{ type: 'command', command: line }] },
      },
    ],
    reply: (additionalContext) =>
      JSON.stringify({ hookSpecificOutput: { hookEventName: event, additionalContext } }),
  };
}

/** A module for a harness that has plugins and no hooks. `body` may call `findingsOf(cwd, input)`. */
export function pluginText({ words: [program, ...args] }: HookCommand, body: string): string {
  return `// Written by \`preamble connect\`. It shows the agent the findings that its edits cause.
import { execFile } from 'node:child_process';

function findingsOf(cwd, input) {
  return new Promise((resolve) => {
    const done = (error, output) => resolve(error ? 'The hook of Preamble failed.' : output);
    const { stdin } = execFile(${JSON.stringify(program)}, ${JSON.stringify(args)}, { cwd }, done);
    stdin.on('error', done).end(JSON.stringify({ cwd, tool_input: input }));
  });
}

${body.trim()}
`;
}
