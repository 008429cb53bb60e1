import { HARNESSES } from '../../harnesses';
import { joined, listOf, msg, t } from '../../i18n';
import { replacing } from '../../model/cause';
import { idsOf, titlesOf } from '../../model/run';
import { skillDocument } from '../../syntax/skill';
import { inFile, TIDES, TIDES_DESCRIPTION, TIDES_NAME, TIDES_SKILL, withFields } from '../example';
import type { Rule } from '../rule';

const OFF = 'disable-model-invocation: true';
const KNOWN = new Set(
  HARNESSES.flatMap(({ skillFields, otherFields = {} }) =>
    [skillFields, ...Object.values(otherFields)].flat().map(({ name }) => name),
  ),
);
/** Blank lines, comments and a title may stand before it. Its dashes may also be those that close the first. */
const BLOCK =
  /^((?:[ \t]*\r?\n|<!--.*-->\r?\n|# .*\r?\n){0,8}---[ \t]*\r?\n|)([\w-]+:.*\r?\n(?:(?:[\w-]+:.*|[ \t#-].*|)\r?\n){0,200}?)---[ \t]*(?:\r?\n|$)/;

export const fileSecondFrontmatter: Rule = {
  id: 'file/second-frontmatter',
  severities: ['warning'],
  example: inFile(
    TIDES,
    TIDES_SKILL + withFields(OFF),
    withFields(TIDES_NAME, TIDES_DESCRIPTION, OFF),
  ),
  explain: () => ({
    what: t('A second block of frontmatter follows the first.'),
    why: t('Only the first is read. The keys of the second have no effect, and are sent as text.'),
    fix: t('Merge the two.'),
  }),
  check({ file, form, fates }) {
    const first = file && form !== 'template' && skillDocument(file);
    const { close, bodyStart = 0 } = (first && first.frontmatter) || {};
    const match = first && close && fates.length > 0 && BLOCK.exec(file.text.slice(bodyStart));
    if (!match) return [];
    const [whole, before = '', yaml = ''] = match;
    const keys = [...yaml.matchAll(/^[\w-]+(?=:)/gm)].map(([key]) => key);
    const known = keys.filter((key) => KNOWN.has(key));
    if (known.length === 0) return [];
    const start = bodyStart + Math.max(0, before.lastIndexOf('---'));
    const kept = file.text.slice(close.start, start);
    const both = file.at({ start: close.start, end: bodyStart + whole.length });
    const clashes = keys.some((key) => first.field(key));
    return [
      {
        at: file.at(file.lineAt(start)),
        severity: 'warning',
        harnesses: idsOf(fates),
        message: joined(
          msg(
            '{0} will read only the first block of frontmatter, and ignore {1} here.',
            titlesOf(fates),
            listOf(known.map((key) => `\`${key}\``)),
          ),
          msg('Merge the two.'),
        ),
        fixes: clashes ? [] : [replacing(t('Merge the two blocks'), both, yaml + kept)],
      },
    ];
  },
};
