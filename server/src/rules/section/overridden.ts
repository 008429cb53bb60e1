import { joined, listOf, msg, t } from '../../i18n';
import { groupBy } from '../../lists';
import { isSent } from '../../model/assembly';
import { idsOf } from '../../model/run';
import { inFile, withFields } from '../example';
import type { Rule } from '../rule';

export const sectionOverridden: Rule = {
  id: 'section/overridden',
  severities: ['info'],
  example: inFile(
    'trip.system.md',
    `${withFields('include: [shared.md]')}<!-- section: tone -->\nBe brief.`,
    `${withFields('include: [shared.md]')}<!-- section: length -->\nBe brief.`,
    { 'shared.md': '<!-- section: tone -->\nBe kind.' },
  ),
  explain: () => ({
    what: t('A section or persona is replaced in every scope and preset, so it is never sent.'),
    why: t(
      'Editing it changes nothing. One that is replaced in only some scopes gets a lens and no finding.',
    ),
    fix: t('Edit the winner, or remove this one.'),
  }),
  check({ fates }) {
    const sections = fates.filter(({ part }) => part.kind === 'section');
    return groupBy(sections, ({ part }) => part.source?.start).flatMap((same) => {
      const losses = same.filter(({ part }) => part.status === 'overridden');
      const winners = losses.flatMap(({ part }) => part.overriddenBy ?? []);
      const part = losses[0]?.part;
      if (!part?.source || same.some((fate) => isSent(fate.part))) return [];
      // A harness that knows why says so itself.
      if (losses.some((loss) => loss.part.causes?.some(({ code }) => code === 'composition')))
        return [];
      const related = [...new Map(winners.map((link) => [link.label, link])).values()];
      const message =
        related.length > 0
          ? msg(
              '`{0}` is never sent: it is overridden by {1}.',
              part.name,
              listOf(related.map(({ label }) => label)),
            )
          : joined(msg('`{0}` is never sent.', part.name), part.reason);
      return [{ at: part.source, severity: 'info', message, harnesses: idsOf(losses), related }];
    });
  },
};
