import * as paths from '../../files/paths';
import type { Hook } from '../../model/hook';
import { pluginText } from '../kit/hooks';
import { PATCH_FILE } from './patches';

// Its bridge for the hooks of Claude Code is not in every build.
const PLUGIN = `
export const name = 'preamble';

export function apply(ctx) {
  ctx.on('tools/post-execute', async ({ name, arguments: input, agent }, result, next) => {
    const decision = await next();
    const isEdit = /^(write|edit|str_replace_editor)$/.test(name) && input.command !== 'view';
    if (!isEdit || result.isError || decision.kind !== 'accept' || 'value' in decision) return decision;
    const text = await findingsOf(agent?.session.header.cwd ?? process.cwd(), input);
    if (!text) return decision;
    return { ...decision, content: [...(decision.content ?? result.content), { type: 'text', text }] };
  });
}`;

export const hook: Hook = {
  files(home, command) {
    const plugin = paths.child(home, 'preamble-hook.mjs');
    const entry = { insert: [{ id: 'preamble', name: plugin }] };
    return [
      { path: plugin, text: pluginText(command, PLUGIN) },
      { path: paths.child(home, PATCH_FILE), keys: [], entry },
    ];
  },
  reply: (text) => text,
};
