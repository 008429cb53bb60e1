// Advice to move a file is given only once the move has been tried. A rule that asks sets `readsProject`.
import { msg, type Message } from '../../i18n';
import type { Fix } from '../../model/cause';
import type { Loss } from '../../model/run';
import type { RuleContext } from '../rule';

/** What to advise instead, if one of these fixes is a move that would harm a harness of the project. */
export function adviceAgainstMove(
  { harmsOf }: RuleContext,
  fixes: readonly Fix[] = [],
): Message | undefined {
  const [harm] = fixes.filter(({ move }) => move).flatMap((fix) => harmsOf(fix));
  if (!harm) return undefined;
  const { title } = harm.harness;
  return harm.kind === 'repeat'
    ? msg('Run `preamble unify`: a move or a rename would make {0} send text twice.', title)
    : msg('Run `preamble unify`: a move or a rename would make {0} lose other text.', title);
}

export function withTriedMoves(context: RuleContext): Loss[] {
  return context.losses.map((loss) => {
    const advice = adviceAgainstMove(context, loss.cause.fixes);
    return advice ? { ...loss, cause: { ...loss.cause, advice } } : loss;
  });
}
