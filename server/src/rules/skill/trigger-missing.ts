import { msg, t } from '../../i18n';
import { idsOf } from '../../model/run';
import { inDescription } from '../example';
import type { Rule } from '../rule';
import { triggerFactsOf } from '../shared/trigger';

export const skillTriggerMissing: Rule = {
  id: 'skill/trigger-missing',
  severities: ['warning', 'info'],
  isAdvice: true,
  example: inDescription('Reads tide tables.', 'Use when asked for tide times. Reads tide tables.'),
  explain: () => ({
    what: t('A description in English or Chinese never says when to use the skill.'),
    why: t(
      'The description is all that the model knows of a skill until it loads it. It is a warning where dsh is named or in use.',
    ),
    fix: t('Start with "Use when" and the words that a request would hold.'),
  }),
  check(context) {
    const facts = triggerFactsOf(context);
    if (facts?.trigger.kind !== 'none') return [];
    const { file, node, fates, strict } = facts;
    const severity = strict.length > 0 ? 'warning' : 'info';
    const message = msg(
      'The model may not pick this skill: its description never says when to use it. Start the description with "Use when…".',
    );
    return [{ at: file.at(node), severity, message, harnesses: idsOf(fates) }];
  },
};
