import { cached } from '../../cached';
import { excerpt, joined, msg, t, withRemark } from '../../i18n';
import type { Callable } from '../../model/lookups';
import { idsOf } from '../../model/run';
import { twinsAmong, type Described, type Twin } from '../../syntax/likeness';
import { TIDES, withFields } from '../example';
import type { Rule } from '../rule';
import { descriptionOf, fullSkillOf, invocableFatesOf } from '../shared/skill';

const MOST_WORDS_SHOWN = 10;
const HIGH_WATER = 'description: Use when asked for times of high water.';
const withOther = (description: string): Record<string, string> => ({
  [TIDES]: withFields('name: tides', HIGH_WATER),
  '.agents/skills/almanac/SKILL.md': withFields('name: almanac', description),
});

type Skill = Described & { path: string };

const twinsByPath = cached(
  (callables: readonly Callable[]): Map<string, Twin<Skill> | 'crowded'> => {
    const skills = callables.flatMap(
      ({ path, kind, isListed, names: [name = ''], description }): Skill[] =>
        description && isListed && kind === 'skill' ? [{ path, name, description }] : [],
    );
    return new Map([...twinsAmong(skills)].map(([{ path }, twin]) => [path, twin]));
  },
);

/** The skill that a model could not tell this one from, or `crowded` if too many are alike to say. */
export function competitorOf(
  callables: readonly Callable[],
  path: string,
): Twin<Skill> | 'crowded' | undefined {
  return twinsByPath(callables).get(path);
}

export const skillCompeting: Rule = {
  id: 'skill/competing',
  severities: ['warning'],
  readsProject: true,
  isAdvice: true,
  example: {
    bad: withOther(HIGH_WATER),
    good: withOther('description: Use when asked for sunrise or the moon.'),
  },
  explain: () => ({
    what: t('Two skills have descriptions that a model could not tell apart.'),
    why: t(
      'It picks one by chance. It is reported on both. Variants that each name a subject of their own, two that refer to each other, and translations are not reported.',
    ),
    fix: t('Say in each what sets it apart, or merge the two.'),
  }),
  check(context) {
    const skill = fullSkillOf(context);
    const twin = skill && competitorOf(context.callables(), context.path);
    if (twin === 'crowded') {
      context.skip(msg('Too many descriptions are alike to compare each with all the others.'));
      return [];
    }
    const other = twin && context.files.tryRead(twin.other.path);
    const [own, theirs] = [skill?.file, other].map((file) => file && descriptionOf(file));
    if (!skill || !twin || !other || !own || !theirs) return [];
    const message = joined(
      withRemark(
        msg(
          'A model cannot tell this skill from `{0}`, which says "{1}".',
          twin.other.name,
          excerpt(twin.other.description.replace(/[.。]$/, ''), 120),
        ),
        msg('Both have the words {0}.', twin.shared.slice(0, MOST_WORDS_SHOWN).join(t(', '))),
      ),
      msg('Say in each what sets it apart, or merge the two.'),
    );
    const related = [{ at: other.at(theirs.node), label: twin.other.name }];
    return [
      {
        at: skill.file.at(own.node),
        severity: 'warning',
        message,
        harnesses: idsOf(invocableFatesOf(context, skill)),
        related,
      },
    ];
  },
};
