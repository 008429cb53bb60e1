import * as paths from '../../files/paths';
import type { Hook } from '../../model/hook';
import { pluginText } from '../kit/hooks';

// Its language servers would do less: it passes on their errors, and no warning.
const PLUGIN = `
export const Preamble = async ({ directory }) => ({
  async 'tool.execute.after'({ tool, args }, result) {
    const text = /^(write|edit|multiedit|apply_patch)$/.test(tool) && (await findingsOf(directory, args));
    if (text) result.output += '\\n\\n' + text;
  },
});`;

export const hook: Hook = {
  files: (home, command) => [
    { path: paths.join(home, 'plugins', 'preamble.js'), text: pluginText(command, PLUGIN) },
  ],
  reply: (text) => text,
};
