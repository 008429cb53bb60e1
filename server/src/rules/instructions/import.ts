import { t } from '../../i18n';
import { replacing } from '../../model/cause';
import { inFile } from '../example';
import type { Rule } from '../rule';
import { reportsOf, withFixes } from '../shared/reports';

export const instructionsImport: Rule = {
  id: 'instructions/import',
  severities: ['warning'],
  example: inFile('CLAUDE.md', 'Follow @docs/styles.md', 'Follow @docs/style.md', {
    'docs/style.md': 'Use tabs.',
  }),
  explain: () => ({
    what: t(
      'An `@path` is missing, too deep or outside the project, or a harness mangles an `@word`.',
    ),
    why: t('The file is left out in silence, or the word is replaced by an error comment.'),
    fix: t('Correct the path. If it is no import, put it in backticks.'),
  }),
  check: ({ losses, file }) =>
    reportsOf(losses, 'import', { byPlace: true }).map((report) => {
      const typed = file?.text.slice(report.at.start, report.at.end) ?? '';
      const [word] = /^@[^\s`]{0,1000}[^\s`.,;:!?)\]'"*。，；：）]/.exec(typed) ?? [];
      if (!word) return report;
      const at = { ...report.at, end: report.at.start + word.length };
      return withFixes(report, [replacing(t('Put it in backticks'), at, `\`${word}\``)]);
    }),
};
