import { applyEdits } from '../../server/src/model/edits';
import type { Finding } from '../../server/src/model/finding';
import type { MemoryEntry } from '../support/memory-disk';
import { at, memoryWorkspace, type Setup } from '../support/workspace';

export type Entries = Record<string, MemoryEntry>;

export const TIDES = '.agents/skills/tides/SKILL.md';

export function withFields(fields: string, body = 'Steps.\n') {
  return `---\n${fields}\n---\n${body}`;
}

/** Checks a workspace. `found` has a line for each finding: rule, severity, harnesses, marked text. */
export function check(entries: Entries, harnesses?: string[], setup: Setup = {}) {
  const memory = memoryWorkspace(entries, { harnesses, ...setup });
  const findings = memory.allFindings();
  const describe = (finding: Finding) => {
    const text = memory.files.tryRead(finding.at.path) ? memory.textAt(finding.at) : '';
    return `${finding.rule} ${finding.severity} [${finding.harnesses.join()}] «${text}»`;
  };
  const only = (rule: string) => {
    const same = findings.filter((finding) => finding.rule === rule);
    if (same.length !== 1)
      throw new Error(`Not one ${rule} in ${findings.map(describe).join('; ')}`);
    return same[0]!;
  };
  return {
    ...memory,
    all: findings,
    found: findings.map(describe),
    rules: findings.map(({ rule }) => rule),
    only,
    /** Applies a fix of the one finding of a rule, and checks again. */
    fix(rule: string, index = 0) {
      const finding = only(rule);
      const { edits, safe, move, removeBom } = finding.fixes[index]!;
      const path = edits[0]?.path ?? finding.at.path;
      const file = memory.files.tryRead(path);
      const text =
        (file?.hasBom && !removeBom ? '\ufeff' : '') + applyEdits(file?.text ?? '', edits);
      memory.disk.write(path, text);
      if (move) memory.disk.rename(move.from, move.to);
      for (const changed of [path, ...(move ? [move.from, move.to] : [])])
        memory.files.changed(changed);
      return { safe, text, movedTo: move?.to, left: memory.allFindings().map((each) => each.rule) };
    },
    in: (path: string) => findings.filter((finding) => finding.at.path === at(path)),
  };
}
