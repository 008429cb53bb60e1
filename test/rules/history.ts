import { giveCommit } from '../support/memory-git';
import { at, memoryWorkspace } from '../support/workspace';
import type { Entries } from './check';

/** Checks files as they are `now`, in a repository whose one commit holds those of `committed`. */
export function checkAfter(committed: Record<string, string>, now: Entries) {
  const memory = memoryWorkspace(now, { harnesses: ['codex'] });
  giveCommit(memory.disk, committed);
  const all = memory.allFindings();
  return {
    ...memory,
    all,
    marked: all.map((finding) => `${finding.rule} «${memory.textAt(finding.at)}»`),
    type: (path: string, text: string) => memory.files.setBuffer(at(path), text),
    save(path: string, text: string) {
      memory.disk.write(at(path), text);
      memory.files.changed(at(path));
    },
  };
}
