import { shareOf } from '../../harnesses/kit/budgets';
import { isSent, partsOf, type Assembly, type Budget, type Part } from '../../model/assembly';
import * as paths from '../../files/paths';

/** What `limits.instructions` counts: the project's files only, so that it is the same on every machine. */
export function ownPartsOf(assembly: Assembly, root: string): { part: Part; size: number }[] {
  return partsOf(assembly)
    .filter(({ kind, source }) => kind === 'file' && source && paths.isWithin(root, source.path))
    .filter((part) => isSent(part) || part.status === 'omitted')
    .map((part) => ({ part, size: part.text.bytes + (part.cut?.text.bytes ?? 0) }));
}

export const OWN_LIMIT = 'limits.instructions';

export function ownBudgetOf(assembly: Assembly, root: string, limit: number): Budget {
  const shares = ownPartsOf(assembly, root).map(({ part, size }) => shareOf(part, size));
  return { channel: 'instructions', name: OWN_LIMIT, unit: 'bytes', limit, shares };
}
