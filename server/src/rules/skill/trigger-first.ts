import { joined, listOf, msg, t } from '../../i18n';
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
  readsProject: true,
  isAdvice: true,
  example: inDescription(
    'Reads tide tables. Use when asked for tide times.',
    'Use when asked for tide times. Reads tide tables.',
  ),
  explain: () => ({
    what: t('A description in English or Chinese says when to use the skill, but not first.'),
    why: t(
      'Harnesses cut descriptions from the end, and in dsh a skill was reported to go unused until its trigger came first. It is a warning where dsh is named or in use, and where a harness that is named or in use cuts the trigger off, by a limit on each description or by its budget for all of them.',
    ),
    fix: t('Move that sentence to the front. The fix keeps the YAML style.'),
  }),
  check(context) {
    const facts = triggerFactsOf(context);
    if (facts?.trigger.kind !== 'late') return [];
    const { trigger, text, fates, strict } = facts;
    const at = text.locate(trigger.start, trigger.end) ?? facts.file.at(facts.node);
    const ownCuts = context.losses
      .filter(({ cause }) => cause.code === 'description-cut' && cause.severity === 'warning')
      .map((loss) => ({ ...loss, at: loss.cause.at }));
    const cutting = [...ownCuts, ...context.catalogCuts()].filter((cut) => cut.at.start < at.end);
    const loss =
      cutting.length > 0
        ? msg('{0} will cut off the text that says when to use this skill.', titlesOf(cutting))
        : strict.length > 0
          ? msg(
              'In {0}, the model may never pick this skill: its description says when to use it, but not first.',
              listOf(strict.map(({ title }) => title)),
            )
          : msg(
              'The model may not pick this skill: its description says when to use it, but not first.',
            );
    const message = joined(loss, msg('Move this text to the front of the description.'));
    const isCut = cutting.some(({ harness }) => context.inUse.some((each) => each === harness));
    const severity = isCut || strict.length > 0 ? 'warning' : 'info';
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
