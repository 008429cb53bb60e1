import { t } from '../../i18n';
import { hasLoneCarriageReturns } from '../../syntax/frontmatter';
import { inFile, TIDES, TIDES_SKILL } from '../example';
import type { Rule } from '../rule';
import { blockFixes } from '../shared/repairs';
import { reportsOf, withFixes } from '../shared/reports';
import { skillOf } from '../shared/skill';

export const skillFrontmatter: Rule = {
  id: 'skill/frontmatter',
  severities: ['error', 'warning'],
  example: inFile(TIDES, '# Tides', `${TIDES_SKILL}# Tides`),
  explain: () => ({
    what: t('A harness that applies cannot find the frontmatter of a skill.'),
    why: t(
      'Harnesses look for `---` in the first bytes of the file. A missing or unclosed block, text before it, a space after the dashes or a BOM makes some of them skip the skill in silence.',
    ),
    fix: t('Stray blanks and a BOM are removed by a safe fix. A missing block can be inserted.'),
  }),
  check(context) {
    const skill = skillOf(context);
    return reportsOf(context.losses, 'frontmatter').map((report) =>
      withFixes(
        report,
        skill && !hasLoneCarriageReturns(skill.file) ? blockFixes(skill, report.at) : [],
      ),
    );
  },
};
