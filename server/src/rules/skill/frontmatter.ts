import type { Range, SourceFile } from '../../files/source-file';
import { t } from '../../i18n';
import { replacing, type Fix } from '../../model/cause';
import {
  hasLoneCarriageReturns,
  type DelimiterFault,
  type Frontmatter,
} from '../../syntax/frontmatter';
import type { SkillDocument } from '../../syntax/skill';
import { asValue } from '../../syntax/yaml-write';
import { inFile, TIDES, TIDES_SKILL } from '../example';
import type { Rule } from '../rule';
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
    return reportsOf(context.hits, 'frontmatter').map((report) =>
      withFixes(
        report,
        skill && !hasLoneCarriageReturns(skill.file) ? fixesOf(skill, report.at) : [],
      ),
    );
  },
};

function fixesOf({ file, frontmatter, placeName }: SkillDocument, at: Range): Fix[] {
  if (!frontmatter) {
    const block = ['---', `name: ${asValue(placeName)}`, 'description: Use when …', '---', ''];
    const top = file.at({ start: 0, end: 0 });
    return [replacing(t('Insert frontmatter'), top, block.join(file.eol))];
  }
  const fault = frontmatter.faults.find(({ start, end }) => start === at.start && end === at.end);
  const own = fault ? [delimiterFix(file, frontmatter, fault)] : [];
  const removeBom: Fix = { title: t('Remove the BOM'), safe: true, edits: [], removeBom: true };
  const isAboutBom = file.hasBom && at.start === 0 && at.end === file.firstLine().end;
  return isAboutBom ? [removeBom, ...own] : own;
}

function delimiterFix(file: SourceFile, block: Frontmatter, fault: DelimiterFault): Fix {
  const insertAt = (offset: number, text: string): Fix['edits'][number] => ({
    ...file.at({ start: offset, end: offset }),
    text: file.text[offset - 1] === '\n' ? text : file.eol + text,
  });
  if (fault.kind === 'unclosed') {
    const edits = [insertAt(block.yaml.end, `---${file.eol}`)];
    return { title: t('Close the frontmatter'), safe: false, edits };
  }
  if (fault.kind === 'text-before') {
    const moved = file.text.slice(0, fault.end).trim() + file.eol;
    const edits = [{ ...file.at(fault), text: '' }, insertAt(block.bodyStart, moved)];
    return { title: t('Move the text below the frontmatter'), safe: false, edits };
  }
  return replacing(t('Remove the stray blanks'), file.at(fault), '', true);
}
