import type { Location, SourceFile } from '../../files/source-file';
import { joined, msg, t, withRemark } from '../../i18n';
import { inserting, type Fix, type TextEdit } from '../../model/cause';
import type { Report } from '../../model/finding';
import { idsOf } from '../../model/run';
import { shortenedTo } from '../../syntax/triggers';
import { rewriteScalar } from '../../syntax/yaml-write';
import { inFile, TIDES, TIDES_DESCRIPTION, TIDES_NAME, TIDES_SKILL } from '../example';
import type { Rule, RuleContext } from '../rule';
import { reportsOf, withSize } from '../shared/reports';
import { descriptionOf, fullSkillOf, isOff, skillFatesOf } from '../shared/skill';

export const skillDescriptionLength: Rule = {
  id: 'skill/description-length',
  severities: ['error', 'warning'],
  marksNoText: true,
  example: inFile(
    TIDES,
    [
      `---\n${TIDES_NAME}\n${TIDES_DESCRIPTION}`,
      { repeat: ' Reads tide tables.', times: 30 },
      '\n---',
    ],
    TIDES_SKILL,
  ),
  explain: () => ({
    what: t('A description is cut by a harness, or is longer than `limits.description` (500).'),
    why: t('The model never sees what is cut, and every request pays for what is not.'),
    fix: t('Keep when to use the skill, and move the rest into its body.'),
  }),
  check: (context) =>
    lengthReportsOf(context).map((report) => ({
      ...withSize(context.file, report),
      suggest: () => shortening(context, report.at),
    })),
};

function lengthReportsOf(context: RuleContext): Report[] {
  const cuts = reportsOf(context.losses, 'description-cut', { byPlace: true });
  const [first, ...later] = cuts.sort((a, b) => a.at.start - b.at.start);
  const own = overOwnLimit(context);
  if (!own || (first && first.at.start <= own.at.start)) return cuts;
  if (!first) return [{ ...own, message: joined(own.message, msg('Shorten it.')) }];
  // Getting under the project's limit settles the cut too, so the two are one finding.
  const limit = msg('`limits.description` is lower, at {0}.', context.limits.description);
  return [{ ...first, at: own.at, message: withRemark(first.message, limit) }, ...later];
}

/** Makes the description end before `excess`. */
function shortening(context: RuleContext, excess: Location): Fix[] {
  const { file, frontmatter, yamlFaults } = fullSkillOf(context) ?? {};
  const description = file && descriptionOf(file);
  if (!description || !frontmatter || yamlFaults?.length) return [];
  const { node, text } = description;
  if (excess.start >= node.end) return [];
  const collapsed = text.collapseWhitespace();
  const last = collapsed.spans.findLast(({ source }) => source.start <= excess.start);
  const room = last ? Math.min(last.end, last.start + excess.start - last.source.start) : 0;
  const { kept, moved } = shortenedTo(room, node.typed) ?? {};
  if (!kept || !moved) return [];
  return [
    {
      title: t('Move sentences that are not triggers into the body'),
      safe: false,
      get edits(): TextEdit[] {
        const shorter = { path: file.path, ...rewriteScalar(file, node, kept) };
        return [shorter, openingParagraph(file, frontmatter.bodyStart, moved)];
      },
    },
  ];
}

/** Puts a paragraph at the top of the body, under the title if there is one. */
function openingParagraph(file: SourceFile, bodyStart: number, paragraph: string): TextEdit {
  const { text, eol } = file;
  const title = /^\s*^# .*(?:\r?\n)?/my.exec(text.slice(bodyStart))?.[0] ?? '';
  const start = bodyStart + title.length;
  const before = text[start - 1] === '\n' ? eol : eol + eol;
  const after = /^[ \t]*(?:\r?\n|$)/.test(text.slice(start)) ? eol : eol + eol;
  return inserting(file, start, before + paragraph.replace(/\r?\n/g, eol) + after);
}

function overOwnLimit(context: RuleContext): Report | undefined {
  const limit = context.limits.description;
  const skill = fullSkillOf(context);
  const written = skill && descriptionOf(skill.file)?.text;
  if (!written || written.length <= limit) return undefined;
  const text = written.collapseWhitespace();
  const at = text.locate(limit);
  const fates = skillFatesOf(context).filter(({ part }) => part.status !== 'disabled');
  if (!at || isOff(context)) return undefined;
  const message = msg(
    'Every request pays for this long description: it has {0} characters, and `limits.description` is {1}.',
    text.length,
    limit,
  );
  return { at, severity: 'warning', message, harnesses: idsOf(fates) };
}
