import { because, excerpt, msg, t } from '../../i18n';
import type { Report } from '../../model/finding';
import { Certainty } from '../../syntax/mentions';
import { inFile } from '../example';
import type { Rule } from '../rule';
import { isMeant, missingPathsOf, typedInstead } from '../shared/missing-paths';
import { EvidenceSearch } from '../shared/path-evidence';
import { skipWithoutHistory, staleReport } from '../shared/prose';

export const referencePath: Rule = {
  id: 'reference/path',
  severities: ['warning'],
  readsProject: true,
  checksBundled: true,
  example: inFile(
    'AGENTS.md',
    'Samples are in `data/tides.csv`.',
    'Samples are in `data/2026/tides.csv`.',
    {
      'data/2026/tides.csv': 'Dover',
    },
  ),
  explain: () => ({
    what: t('A path in a link, a sentence, a command or a drawing of folders is gone.'),
    why: t(
      'The model looks for it in vain. A path that is no link is reported only with evidence: it was once in git, or its folder exists and the file has plainly moved.',
    ),
    fix: t('Point it at the file as git has renamed it, or at the nearest that exists.'),
  }),
  check(context) {
    const { file } = context;
    if (!file) return [];
    return missingPathsOf(context).flatMap((missing): Report[] => {
      const { mention, isBundled } = missing;
      const gone = isBundled ? undefined : new EvidenceSearch(context, file, missing).evidence();
      if (!gone || !isMeant(file, missing) || mention.certainty < Certainty.possible) return [];
      if (gone === 'unproven') {
        skipWithoutHistory(context);
        return [];
      }
      const meant = gone.meant.flatMap((path) => typedInstead(file, missing, gone.base, path));
      const fault = gone.wasInGit
        ? msg('`{0}` no longer exists.', excerpt(mention.target))
        : msg('`{0}` does not exist.', excerpt(mention.target));
      const advice = msg('Correct the path, or remove it.');
      const loss = because(msg('The model will not find this path.'), fault);
      return [staleReport(context, file.at(mention), loss, meant, advice)];
    });
  },
};
