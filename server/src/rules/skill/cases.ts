import * as paths from '../../files/paths';
import { joined, msg, t } from '../../i18n';
import { caseDocument, isCaseFileName } from '../../syntax/trigger-cases';
import { inFile, TIDES, TIDES_SKILL } from '../example';
import type { Rule } from '../rule';

export const skillCases: Rule = {
  id: 'skill/cases',
  severities: ['warning'],
  example: inFile(
    '.agents/skills/tides/evals/eval_queries.json',
    '[{ "query": "When is high water?" }]',
    '[{ "query": "When is high water?", "should_trigger": true }]',
    { [TIDES]: TIDES_SKILL },
  ),
  explain: () => ({
    what: t(
      "A file of a skill's trigger cases is not valid JSON, or has a case that is incomplete.",
    ),
    why: t('`preamble test` cannot run what it cannot read, and reports it as an error.'),
    fix: t('Give each case a `query`, and `true` or `false` for `should_trigger`.'),
  }),
  check({ file, form, readers }) {
    const isCases = form === 'settings' && readers.length === 0;
    if (!file || !isCases || !isCaseFileName(paths.basename(file.path))) return [];
    return caseDocument(file).faults.map((fault) => {
      const message = joined(msg('`preamble test` cannot run this.'), fault.message);
      return { at: file.at(fault), severity: 'warning', message, harnesses: [] };
    });
  },
};
