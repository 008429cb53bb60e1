import { channelText, partsOf, type ChannelId } from '../../server/src/model/assembly';
import type { MemoryEntry } from '../support/memory-disk';
import { at, memoryWorkspace, type Setup } from '../support/workspace';

export const FILE = 'agent.system.md';

interface Request extends Setup {
  scope?: string;
  variables?: Record<string, string | string[]>;
  others?: Record<string, MemoryEntry>;
}

export const withHeader = (yaml: string, body = '') => `---\n${yaml}\n---\n${body}`;
export const section = (marker: string, text: string) => `<!-- section: ${marker} -->\n${text}\n`;

export function render(text: string, { scope, variables, others, ...setup }: Request = {}) {
  const space = memoryWorkspace({ [FILE]: text, ...others }, setup);
  const assembly = space.assemble('prompt', { options: { file: at(FILE), scope }, variables });
  const channel = (id: ChannelId) => {
    const found = assembly.channels.find((each) => each.id === id);
    return found && channelText(found);
  };
  return {
    ...space,
    assembly,
    channel,
    system: channel('system')?.text,
    parts: partsOf(assembly),
    errors: (assembly.refusals ?? []).map(({ message }) => String(message)),
    /** Every finding in the project, as `rule text`. */
    check: () => space.allFindings().map(({ rule, at }) => `${rule} ${space.textAt(at)}`.trim()),
  };
}
