import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { joined, msg, t, withRemark } from '../../i18n';
import { groupBy } from '../../lists';
import { isSent, originsOf, partsOf, type Assembly } from '../../model/assembly';
import { replacing } from '../../model/cause';
import type { Report } from '../../model/finding';
import { idsOf, isRecorded, titlesOf, type Fate } from '../../model/run';
import { mentionsOf } from '../../syntax/mentions';
import { inFile } from '../example';
import type { Rule, RuleContext } from '../rule';
import { reportsOf, withFixes } from '../shared/reports';

export const instructionsImport: Rule = {
  id: 'instructions/import',
  severities: ['warning'],
  example: inFile('CLAUDE.md', 'Follow @docs/styles.md', 'Follow @docs/style.md', {
    'docs/style.md': 'Use tabs.',
  }),
  explain: () => ({
    what: t(
      'An `@path` is missing, too deep or outside the project, or a harness has no imports or mangles an `@word`.',
    ),
    why: t('The file is left out in silence, or the word is replaced by an error comment.'),
    fix: t('Correct the path. If it is no import, put it in backticks.'),
  }),
  check: (context) => [...failed(context), ...unexpanded(context)],
};

function failed({ losses, file }: RuleContext): Report[] {
  return reportsOf(losses, 'import', { byPlace: true }).map((report) => {
    const typed = file?.text.slice(report.at.start, report.at.end) ?? '';
    const [word] = /^@[^\s`]{0,1000}[^\s`.,;:!?)\]'"*。，；：）]/.exec(typed) ?? [];
    if (!word) return report;
    const at = { ...report.at, end: report.at.start + word.length };
    return withFixes(report, [replacing(t('Put it in backticks'), at, `\`${word}\``)]);
  });
}

/** One report for the `@file` lines that a harness without imports sends as they are. */
function unexpanded({ file, files, fates, losses }: RuleContext): Report[] {
  const sent = fates.filter(isRecorded).filter(({ part }) => part.kind === 'file' && isSent(part));
  if (!file || sent.length === 0) return [];
  const lines = mentionsOf(file, 'importLine').flatMap((line) => {
    const target = paths.resolve(paths.dirname(files.realPath(file.path)), line.target);
    if (!files.tryRead(target)?.text.trim() || line.place !== 'prose') return [];
    const isAccountedFor = ({ harness, assembly }: Fate): boolean =>
      !assembly ||
      holds(files, assembly, target) ||
      losses.some((loss) => loss.harness === harness && loss.cause.at.start === line.start);
    const without = groupBy(sent, ({ harness }) => harness).filter(
      (same) => !same.some(isAccountedFor),
    );
    return without.length > 0 ? { line, fates: without.flat() } : [];
  });
  return lines.slice(0, 1).map(({ line, fates: same }) => ({
    at: file.at(line),
    severity: 'warning',
    harnesses: idsOf(same),
    message: joined(
      withRemark(
        msg('{0} will send this line as it is, and not the file.', titlesOf(same)),
        lines.length > 1 && msg('The file has {0} such paths.', lines.length),
      ),
      msg('Put the text here, or tell the model in words when to read that file.'),
    ),
  }));
}

/** Whether the harness takes the file up at all, through an import or by itself. */
function holds(files: Files, assembly: Assembly, path: string): boolean {
  return partsOf(assembly)
    .filter(({ status }) => status !== 'unseen' && status !== 'overridden')
    .flatMap(originsOf)
    .some((origin) => files.identity(origin) === files.identity(path));
}
