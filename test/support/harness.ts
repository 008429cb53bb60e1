import { whyOf } from '../../server/src/features/reach';
import * as paths from '../../server/src/files/paths';
import { isSent } from '../../server/src/model/assembly';
import { assembled } from './assembled';
import { inWords } from './in-words';
import type { MemoryEntry } from './memory-disk';
import { at, HOME, ROOT, type Setup } from './workspace';

/** `assembled`, for tests that ask by path and also look at the findings. */
export function start(
  id: string,
  entries: Record<string, MemoryEntry>,
  setup: Setup & { cwd?: string } = {},
) {
  const { cwd, ...rest } = setup;
  const workspace = assembled(id, entries, { cwd }, rest);
  const { assembly, parts } = workspace;
  const show = (path: string) => paths.display(path, { root: ROOT, home: HOME });
  const own = parts.filter(({ kind }) => kind === 'file' || kind === 'skill');
  return {
    ...workspace,
    part: (path: string) => parts.find(({ source }) => source?.path === at(path))!,
    /** The status of each instruction file and skill, by path. */
    statuses: Object.fromEntries(own.map(({ source, status }) => [show(source!.path), status])),
    skills: own.filter((part) => part.kind === 'skill' && isSent(part)).map(({ name }) => name),
    refusals: (assembly.refusals ?? []).map(({ message }) => message),
    /** Each finding on a file as its rule, its severity and the text that it marks. */
    marks: (path: string) =>
      workspace
        .findings(path)
        .map(({ rule, severity, at }) => [rule, severity, workspace.textAt(at)]),
    why: (path: string, from?: string) =>
      whyOf(workspace.project, at(path), from && at(from))
        .harnesses.map(inWords)
        .find(({ harness }) => harness.id === id)!,
  };
}
