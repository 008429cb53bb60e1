import type { CauseCode } from '../../model/cause';
import type { Report } from '../../model/finding';
import { encodingCause } from '../../model/unreadable';
import type { RuleContext } from '../rule';
import { reportsOf } from './reports';

/** A parser trips on the first byte of a UTF-16 or binary file, and cannot name the real cause. */
export function configReportsOf({ file, losses }: RuleContext, code: CauseCode): Report[] {
  if (!file?.content.hasNul) return reportsOf(losses, code);
  const { at, reason, advice } = encodingCause(file, 'drops');
  const named = losses.map((loss) => ({
    ...loss,
    cause: { ...loss.cause, at, reason, advice, fixes: [] },
  }));
  return reportsOf(named, code);
}
