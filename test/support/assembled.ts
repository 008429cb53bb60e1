import type { SessionRequest } from '../../server/src/engine/project';
import { channelText, partsOf, type ChannelId } from '../../server/src/model/assembly';
import { inWords } from './in-words';
import type { MemoryEntry } from './memory-disk';
import { memoryWorkspace, type Setup } from './workspace';

/** One harness's assembly of these files, in the shapes that the tests ask about. */
export function assembled(
  harness: string,
  entries: Record<string, MemoryEntry>,
  request: SessionRequest = {},
  setup: Setup = {},
) {
  const workspace = memoryWorkspace(entries, { harnesses: [harness], ...setup });
  const assembly = workspace.assemble(harness, request);
  const parts = partsOf(assembly);
  // Advice on upgrades comes with every file of an older release, and has tests of its own.
  const causes = [...(assembly.causes ?? []), ...parts.flatMap((part) => part.causes ?? [])].filter(
    ({ code, severity }) => code !== 'upgrade' || severity !== 'info',
  );
  return {
    ...workspace,
    assembly: { ...assembly, refusals: assembly.refusals?.map(inWords) },
    parts: parts.map(inWords),
    causes: causes.map(inWords),
    /** Each cause as its code, its severity and the text that it covers. */
    faults: causes.map(({ code, severity, at }) => [
      code,
      severity,
      at.end > 0 ? workspace.textAt(at) : '',
    ]),
    statuses: (kind: string) =>
      parts.filter((part) => part.kind === kind).map(({ name, status }) => `${name} ${status}`),
    text: (id: ChannelId) => channelText(assembly.channels.find((each) => each.id === id)!)?.text,
    /** The text of the first cause's file after its first fix. */
    fixed() {
      const { edits } = causes[0]!.fixes![0]!;
      return edits.reduceRight(
        (text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end),
        workspace.files.tryRead(edits[0]!.path)!.text,
      );
    },
  };
}
