import { t } from '../../i18n';
import type { Rule } from '../rule';
import { foundByLuck } from '../shared/letter-case';
import { reportsOf } from '../shared/reports';
import { withTriedMoves } from '../shared/tried-advice';

export const instructionsUnseen: Rule = {
  id: 'instructions/unseen',
  severities: ['warning'],
  readsProject: true,
  example: {
    bad: { '.codex/AGENTS.md': 'Run the tests.' },
    good: { 'AGENTS.md': 'Run the tests.' },
  },
  explain: () => ({
    what: t('A file is meant as instructions, and no harness that applies reads it.'),
    why: t('Harnesses look for exact names in a few places, and pass over the rest in silence.'),
    fix: t('Rename or move it.'),
  }),
  check: (context) => [
    ...reportsOf(withTriedMoves(context), 'unseen'),
    ...foundByLuck(
      context,
      context.harnesses.flatMap(({ patterns }) => patterns.instructions ?? []),
    ),
  ],
};
