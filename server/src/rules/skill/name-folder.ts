import * as paths from '../../files/paths';
import { skillAnchor } from '../../harnesses/kit/skill-causes';
import { joined, msg, t } from '../../i18n';
import { moving, type Fix } from '../../model/cause';
import { idsOf } from '../../model/run';
import { stringOf } from '../../syntax/data';
import { isSkillFileName } from '../../syntax/skill';
import { inSkill, TIDES_DESCRIPTION } from '../example';
import type { Rule } from '../rule';
import { fullSkillOf, isValidName, renameFix, skillFatesOf } from '../shared/skill';
import { adviceAgainstMove } from '../shared/tried-advice';

export const skillNameFolder: Rule = {
  id: 'skill/name-folder',
  severities: ['info'],
  readsProject: true,
  example: inSkill('name: tide-chart', TIDES_DESCRIPTION),
  explain: () => ({
    what: t("A valid `name` differs from the name of the skill's folder."),
    why: t(
      'Some harnesses call a skill by its folder and others by its `name`, so it goes by two names.',
    ),
    fix: t('Rename the skill or its folder.'),
  }),
  check(context) {
    const { path, root, files } = context;
    const skill = fullSkillOf(context);
    const name = stringOf(skill?.field('name')?.value);
    if (!skill || name === undefined || name === skill.placeName || !isValidName(name)) return [];
    const folder = paths.dirname(path);
    // The name of a checkout is no part of the project.
    if (folder === root || !isSkillFileName(path)) return [];
    // Directly in a root, the file has no folder of its own.
    if (context.isSkillRoot(folder)) return [];
    const fixes: Fix[] = isValidName(skill.placeName) ? renameFix(skill, skill.placeName) : [];
    const to = paths.child(paths.dirname(folder), name);
    if (!files.exists(to) && !files.isLink(to)) {
      const title = t('Rename the folder to `{0}`', name);
      fixes.push(moving(title, folder, to));
    }
    // A trial for each skill of a large collection would be slow, so the edit is advised first.
    const advice =
      isValidName(skill.placeName) && !context.isNameTaken(skill.placeName)
        ? msg("Set `name` to the folder's name.")
        : (adviceAgainstMove(context, fixes) ?? msg('Give the skill and its folder one name.'));
    const message = joined(
      msg(
        'Some harnesses will call this skill `{0}`, after its folder, and not `{1}`.',
        skill.placeName,
        name,
      ),
      advice,
    );
    const harnesses = idsOf(skillFatesOf(context));
    return [{ at: skillAnchor(skill), severity: 'info', message, harnesses, fixes }];
  },
};
