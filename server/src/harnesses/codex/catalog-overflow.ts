import { msg, t, withRemark } from '../../i18n';
import { sizeOfShares, type Budget, type Part } from '../../model/assembly';
import { warning, type Cause } from '../../model/cause';
import type { Room } from './catalog-budget';

/** `losers` are the entries that the budget cut or left out, in the catalog's order. */
export function overflowOf(
  losers: readonly Part[],
  { shares }: Budget,
  room: Room,
): Cause | undefined {
  const omitted = losers.filter(({ status }) => status === 'omitted');
  const first = omitted[0] ?? losers[0];
  if (!first?.source) return undefined;
  const total = msg('The skills need {0} tokens in all.', sizeOfShares(shares));
  const longest = losers.reduce(
    (most, { skill }) => Math.max(most, skill?.description?.length ?? 0),
    0,
  );
  const links = (omitted.length > 0 ? omitted : losers).flatMap(({ name, source, cut }) => {
    const at = (omitted.length === 0 && cut?.text.locate()) || source;
    const label = omitted.length > 0 ? t('`{0}` is left out', name) : t('`{0}` is cut here', name);
    return at ? { at, label } : [];
  });
  const effect =
    omitted.length > 0
      ? msg('leave {0} skills out of its catalog, starting with this one', omitted.length)
      : msg(
          'cut {0} descriptions in its catalog to {1} characters or fewer',
          losers.length,
          longest,
        );
  return warning('catalog-budget', first.source, effect, withRemark(total, room.basis), {
    advice: msg('Shorten descriptions, switch skills off, or raise `skills.max_context_tokens`.'),
    related: [...(room.setting ? [room.setting] : []), ...links],
  });
}
