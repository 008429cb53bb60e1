import { joined, msg, t } from '../../i18n';
import type { Fix, TextEdit } from '../../model/cause';
import { idsOf, titlesOf } from '../../model/run';
import { withTriggerFirst } from '../../syntax/triggers';
import { rewriteScalar } from '../../syntax/yaml-write';
import { inDescription } from '../example';
import type { Rule } from '../rule';
import { triggerFactsOf, type TriggerFacts } from '../shared/trigger';

export const skillTriggerFirst: Rule = {
  id: 'skill/trigger-first',
  severities: ['warning', 'info'],
  isAdvice: true,
  example: inDescription(
    'Reads tide tables. Use when asked for tide times.',
    'Use when asked for tide times. Reads tide tables.',
  ),
  explain: () => ({
    what: t('A description in English or Chinese says when to use the skill, but not first.'),
    why: t(
      'Harnesses cut descriptions from the end, and in dsh a skill was reported to go unused until its trigger came first. It is a warning where the trigger is cut off, where dsh is in use, and where no harness is.',
    ),
    fix: t('Move that sentence to the front. The fix keeps the YAML style.'),
  }),
  check(context) {
    const facts = triggerFactsOf(context);
    if (facts?.trigger.kind !== 'late') return [];
    const { trigger, text, fates, strictFates } = facts;
    const at = text.locate(trigger.start, trigger.end) ?? facts.file.at(facts.node);
    const cutting = context.losses.filter(
      ({ cause }) =>
        cause.code === 'description-cut' && cause.severity === 'warning' && cause.at.start < at.end,
    );
    const loss =
      cutting.length > 0
        ? msg('{0} will cut it off.', titlesOf(cutting))
        : strictFates.length > 0
          ? msg('In {0}, the model may never pick the skill.', titlesOf(strictFates))
          : undefined;
    const message = joined(
      msg('This says when to use the skill, but not first.'),
      loss,
      msg('Move it to the front of the description.'),
    );
    const severity = loss ? 'warning' : 'info';
    return [{ at, severity, message, harnesses: idsOf(fates), suggest: () => movesOf(facts) }];
  },
};

function movesOf({ file, node, trigger }: TriggerFacts): Fix[] {
  const moved = withTriggerFirst(node.typed, trigger);
  if (moved === undefined) return [];
  return [
    {
      title: t('Move the trigger to the front'),
      safe: false,
      // Writing YAML costs as much as the rest of the check, and few runs ask for it.
      get edits(): TextEdit[] {
        return [{ path: file.path, ...rewriteScalar(file, node, moved) }];
      },
    },
  ];
}
