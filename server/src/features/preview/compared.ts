import type { Workspace } from '../../engine';
import { channelText, isSent, type Channel } from '../../model/assembly';
import type { Setup } from '../../protocol';
import { exportOf } from './export';
import { stateOf } from './setup';

/** The export as text, but with each tool's schema on lines of its own, which a diff can match. */
export function comparedText(workspace: Workspace, setup: Setup): string {
  const { text, refusal } = exportOf(workspace, { setup, format: 'text' });
  const tools = stateOf(workspace, setup).assembly.channels.find(hasSchemas);
  const compact = tools && channelText(tools)?.text;
  const readable = compact
    ? text.replace(compact, () => JSON.stringify(JSON.parse(compact), undefined, 2))
    : text;
  return refusal ? `${refusal}\n\n${readable}` : readable;
}

/** Only a prompt file's tools are a list in JSON. A harness's are placeholders. */
function hasSchemas({ id, open, parts }: Channel): boolean {
  return id === 'tools' && open === '[' && parts.some(isSent);
}
