import * as paths from '../../files/paths';
import type { Hook } from '../../model/hook';

export const hook: Hook = {
  files(home, { line }) {
    const matcher = 'create|edit|apply_patch';
    const postToolUse = [{ type: 'command', matcher, bash: line, powershell: line }];
    const text = `${JSON.stringify({ version: 1, hooks: { postToolUse } }, undefined, 2)}\n`;
    return [{ path: paths.join(home, 'hooks', 'preamble.json'), text }];
  },
  reply: (additionalContext) => JSON.stringify({ additionalContext }),
};
