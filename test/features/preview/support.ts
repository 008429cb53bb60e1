import { Preview, setupFor } from '../../../server/src/features/preview';
import type { PartView, Place, Setup } from '../../../server/src/protocol';
import type { MemoryEntry } from '../../support/memory-disk';
import { at, memoryWorkspace } from '../../support/workspace';

/** A panel on a workspace in memory, opened for one file. */
export function panelOn(
  path: string,
  entries: Record<string, MemoryEntry>,
  change?: Partial<Setup>,
) {
  const { workspace, files, project } = memoryWorkspace(entries);
  const setup = { ...setupFor(workspace, { path: at(path), isAsked: true })!, ...change };
  let preview = new Preview(workspace, { setup, bodies: [] });
  const { parts, header } = preview.update;
  return {
    workspace,
    project,
    setup,
    header,
    parts,
    preview: () => preview,
    part: (name: string, status?: string) =>
      parts.find((part) => part.name === name && (!status || part.status === status))!,
    type: (file: string, text: string) => files.setBuffer(at(file), text),
    next(bodies: string[] = []) {
      preview = new Preview(workspace, { setup, bodies, since: preview.update.revision }, preview);
      return preview.update;
    },
    /** The file's text at a place, with a `|` where it starts and the rest of that line. */
    textFrom({ path, start }: Pick<Place, 'path' | 'start'>) {
      const line = files.tryRead(path)!.text.split(/\r?\n/)[start.line]!;
      return `${line.slice(0, start.character)}|${line.slice(start.character)}`;
    },
  };
}

export function sentText({ passages }: PartView) {
  return passages
    .filter(({ role }) => role !== 'cut' && role !== 'body')
    .map(({ text }) => text)
    .join('');
}

export function finish<T>(steps: Generator<void, T>) {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

export const TRAVEL = `---
variables:
  persona: a planner
  city:
scopes:
  transport:
budget: 100
---
<!-- section: persona order=0 -->
You are <<persona>>. Be brief.

<!-- section: rules order=5 -->
Ask before you buy.

<!-- section: rules scope=transport -->
Book without asking.
`;

/** Codex keeps the first 20 bytes: `First line.\nSecond l`. */
export const CUT_BY_CODEX = {
  'AGENTS.md': 'First line.\nSecond line.\nThird line.\n',
  '~/.codex/config.toml': 'project_doc_max_bytes = 20\n',
};
