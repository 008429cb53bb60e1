import { ending, msg, t } from '../../i18n';
import { replacing } from '../../model/cause';
import { idsOf } from '../../model/run';
import { quoted } from '../../syntax/yaml-write';
import { inDescription } from '../example';
import type { Rule } from '../rule';
import { skillFatesOf, skillOf } from '../shared/skill';

export const skillDescriptionComment: Rule = {
  id: 'skill/description-comment',
  severities: ['warning'],
  example: inDescription(
    'Use to triage bug #12 and its kin.',
    '"Use to triage bug #12 and its kin."',
  ),
  explain: () => ({
    what: t('An unquoted description holds a space and `#`.'),
    why: t('YAML takes the rest of the line for a comment, so the model never sees it.'),
    fix: t('Put the value in quotes.'),
  }),
  check(context) {
    const skill = skillOf(context);
    const node = skill?.field('description')?.value;
    if (!skill || node?.kind !== 'scalar' || node.style !== 'plain' || !node.typed) return [];
    const { file } = skill;
    if (!' \t'.includes(file.text.charAt(node.end))) return [];
    const rest = file.text.slice(node.end, file.lineAt(node.end).end).trimEnd();
    const comment = rest.trimStart();
    if (!comment.startsWith('#') || isMeant(node.typed, comment)) return [];
    const fates = skillFatesOf(context).filter(({ part }) => part.status !== 'disabled');
    const losing = fates.filter(({ part }) => !part.skill?.description?.text.includes(comment));
    if (losing.length === 0) return [];
    const end = node.end + rest.length;
    const whole = file.at({ start: node.start, end });
    const message = msg(
      'YAML takes the rest of this line for a comment, so the model sees only "{0}". Put the value in quotes.',
      ending(node.typed),
    );
    const text = quoted(file.text.slice(whole.start, end));
    return [
      {
        at: file.at({ start: end - comment.length, end }),
        severity: 'warning',
        message,
        harnesses: idsOf(losing),
        fixes: [replacing(t('Put the value in quotes'), whole, text)],
      },
    ];
  },
};

/** A directive, or a spaced comment after a finished sentence. */
function isMeant(value: string, comment: string): boolean {
  return (
    /^#\s*preamble-disable/.test(comment) || (/[.!?。！？]$/.test(value) && /^#\s/.test(comment))
  );
}
