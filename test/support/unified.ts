import { planUnify, type UnifyOptions } from '../../server/src/features/unify';
import * as paths from '../../server/src/files/paths';
import type { MemoryEntry } from './memory-disk';
import { at, memoryWorkspace, ROOT } from './workspace';

/** Plans for a project in memory, and makes the changes on its disk. */
export function unified(
  entries: Record<string, MemoryEntry>,
  harnesses?: readonly string[],
  options: Partial<UnifyOptions> = {},
) {
  const memory = memoryWorkspace(entries, { harnesses });
  const { disk, files, project } = memory;
  const nameOf = (path: string) => paths.relativePosix(ROOT, path);
  const run = () => {
    const plan = planUnify(project, { mayLink: true, ...options });
    const figures = plan.figures();
    for (const { path, after } of plan.changes) {
      if (after?.kind === 'file') disk.write(path, after.bytes);
      else if (after?.kind === 'link') disk.write(path, { symlink: after.target });
      else disk.remove(path);
    }
    files.changed(plan.changes.map(({ path }) => path));
    return {
      plan,
      figures,
      /** By path: the new text, `→ target` for a link, or `null`. */
      changes: Object.fromEntries(
        plan.changes.flatMap(({ path, before, after }) => {
          if (before?.kind === 'folder') return [];
          if (after?.kind === 'link') return [[nameOf(path), `→ ${after.target}`]];
          return [[nameOf(path), after?.kind === 'file' ? after.bytes.toString() : null]];
        }),
      ) as Record<string, string | null>,
      notes: plan.notes.map(({ path, message }) => `${nameOf(path)}: ${message}`),
      unsolved: plan.unsolved.map((each) =>
        `${nameOf(each.path)} ${each.code} ${each.harnesses}`.trim(),
      ),
    };
  };
  return {
    ...memory,
    ...run(),
    again: run,
    textOf: (path: string) => files.tryRead(at(path))?.text,
    write(path: string, entry: MemoryEntry) {
      disk.write(at(path), entry);
      files.changed(at(path));
    },
  };
}
