import { HARNESSES } from '../../harnesses';
import { t } from '../../i18n';
import { replacing, type Fix } from '../../model/cause';
import type { Report } from '../../model/finding';
import { skillDocument, type SkillDocument } from '../../syntax/skill';
import { inFile, withFields } from '../example';
import type { Rule } from '../rule';
import { blockFixes, nameFixes, yamlFixes } from '../shared/repairs';
import { reportsOf, withFixes } from '../shared/reports';

const KEYS = HARNESSES.flatMap(({ otherFields }) => otherFields?.subagent ?? []).map(
  ({ name }) => name,
);
const NEXT_KEY = new RegExp(`^(?:${KEYS.join('|')}):`, 'm');

export const subagentFrontmatter: Rule = {
  id: 'subagent/frontmatter',
  severities: ['error', 'warning'],
  example: inFile(
    '.claude/agents/review.md',
    `${withFields('description: Use when a change needs review.')}You review changes.`,
    `${withFields('name: review', 'description: Use when a change needs review.')}You review changes.`,
  ),
  explain: () => ({
    what: t('A subagent is dropped, cannot start, or has a setting that is ignored.'),
    why: t(
      'Each harness has its own required fields and types, and most leave a faulty subagent out without a word.',
    ),
    fix: t('Correct what the message names.'),
  }),
  check: ({ losses, file }) =>
    reportsOf(losses, 'subagent').map((report) =>
      file?.path.endsWith('.md') ? withFixes(report, fixesOf(skillDocument(file), report)) : report,
    ),
};

function fixesOf(agent: SkillDocument, { at }: Report): Fix[] {
  const { file, frontmatter, yamlFaults } = agent;
  const fault = yamlFaults.find(({ start }) => start === at.start);
  if (fault) return asBlock(agent) ?? yamlFixes(file, fault);
  if (!frontmatter || frontmatter.faults.length > 0) return blockFixes(agent, at);
  const isOnOpening =
    at.start === frontmatter.open.start || /^name$/i.test(file.text.slice(at.start, at.end));
  return isOnOpening && !agent.field('name') ? nameFixes(agent) : [];
}

/** For a description that runs on at the margin, as one with examples often does. */
function asBlock({ file, frontmatter }: SkillDocument): Fix[] | undefined {
  const yaml = frontmatter && file.text.slice(frontmatter.yaml.start, frontmatter.yaml.end);
  const key = /^description: *(?=[^|>\s"'])/m.exec(yaml ?? '');
  if (!frontmatter || !yaml || !key) return undefined;
  const rest = yaml.slice(key.index + key[0].length);
  const lines = rest.slice(0, NEXT_KEY.exec(rest)?.index).trimEnd().split(/\r?\n/);
  if (lines.length < 2) return undefined;
  const start = frontmatter.yaml.start + key.index + key[0].length;
  const end = start + rest.slice(0, NEXT_KEY.exec(rest)?.index).trimEnd().length;
  const text = ['|-', ...lines.map((line) => line && `  ${line}`)].join(file.eol);
  return [replacing(t('Indent the description as one block'), file.at({ start, end }), text)];
}
