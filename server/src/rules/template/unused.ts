import { t } from '../../i18n';
import { groupBy } from '../../lists';
import type { Run } from '../../model/run';
import { inFile, withFields } from '../example';
import type { Rule } from '../rule';
import { reportsOf } from '../shared/reports';

export const templateUnused: Rule = {
  id: 'template/unused',
  severities: ['info'],
  example: inFile(
    'trip.system.md',
    `${withFields('variables: { tone: calm }')}Be calm.`,
    `${withFields('variables: { tone: calm }')}Be <<tone>>.`,
  ),
  explain: () => ({
    what: t('A variable is declared and never used.'),
    why: t('Changing its value changes nothing, and a misspelt use may be the cause.'),
    fix: t('Use or remove it.'),
  }),
  check({ losses, renderers }) {
    const promptsOf = (runs: readonly Run[]): number =>
      new Set(runs.map(({ session }) => session.options.file)).size;
    const including = promptsOf(renderers);
    const unused = losses.filter(({ cause }) => cause.code === 'unused-variable');
    // A shared file's variable is in use as long as one of the prompts that include it uses it.
    const inAll = groupBy(unused, ({ cause }) => cause.at.start).filter(
      (same) => promptsOf(same) >= including,
    );
    return reportsOf(inAll.flat(), 'unused-variable');
  },
};
