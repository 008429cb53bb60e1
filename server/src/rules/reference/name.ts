import { cached } from '../../cached';
import type { Files } from '../../files/files';
import { wasInGit } from '../../files/git';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import { msg, t } from '../../i18n';
import { distinctBy } from '../../lists';
import type { Callable } from '../../model/lookups';
import { Certainty, mentionsOf, type Mention } from '../../syntax/mentions';
import { allNearest, slipsOrLonger } from '../../syntax/nearest';
import { inFile, TIDES, withFields } from '../example';
import type { Rule, RuleContext } from '../rule';
import { staleReport, isForOthers, proseOf, skipWithoutHistory } from '../shared/prose';

const SHORTEST_MISSPELT = 6;

export const referenceName: Rule = {
  id: 'reference/name',
  severities: ['warning'],
  readsProject: true,
  example: inFile('AGENTS.md', 'Start with `/tide-tables`.', 'Start with `/tide-table`.', {
    [TIDES.replace('tides', 'tide-table')]: withFields(
      'name: tide-table',
      'description: Use when asked for tide times.',
    ),
  }),
  explain: () => ({
    what: t('A skill, command or subagent that the text names does not exist.'),
    why: t(
      'The model is sent to something that it cannot load. A `/word` may also be a route or a folder, so it is reported only where it was plainly meant as a name.',
    ),
    fix: t('Name the one that exists.'),
  }),
  check(context) {
    const file = proseOf(context);
    if (!file) return [];
    const isMissing = ({ target }: Mention): boolean =>
      context.callablesNamed(target).length === 0 && !context.isBuiltIn(target);
    const isSubagent = context.fates.some(({ part }) => part.kind === 'subagent');
    const missing = [
      ...(isSubagent ? mentionsOf(file, 'preloadedSkill') : [])
        .filter(isMissing)
        .filter(({ target }) => !target.includes(':') || isOfOwnPlugin(context, target)),
      ...mentionsOf(file, 'name').filter((each) => isMissing(each) && isStale(context, each)),
    ];
    return distinctBy(missing, ({ target }) => target).map((mention) => {
      const meant = meantBy(context.files, knownOf(context.callables()), mention.target);
      const fault = msg('There is no skill, command or subagent `{0}`.', mention.target);
      return staleReport(context, file.at(mention), fault, meant, msg('Name the one that exists.'));
    });
  },
};

/** Many files ask, so what they have in common is worked out once. */
const knownOf = cached((callables: readonly Callable[]) => ({
  names: [...new Set(callables.flatMap(({ names }) => names))],
  plugins: new Set(callables.map(({ plugin }) => plugin)),
  /** Where one more would lie: beside the folder of a skill, or beside a file. */
  places: distinctBy(
    callables.map(({ path }) => {
      const isSkill = paths.basename(path) === 'SKILL.md';
      return { isSkill, folder: paths.dirname(isSkill ? paths.dirname(path) : path) };
    }),
    ({ isSkill, folder }) => `${isSkill} ${folder}`,
  ),
}));

/** A slip for another name of the same plugin, or its start. */
const meantBy = query(
  (_: Files, { names }: { names: string[] }, name: string, mostEdits?: number): string[] => {
    const prefix = name.slice(0, name.lastIndexOf(':') + 1);
    const own = name.slice(prefix.length);
    const others = prefix
      ? names.flatMap((each) => (each.startsWith(prefix) ? each.slice(prefix.length) : []))
      : names;
    const near = mostEdits ? allNearest(own, others, mostEdits) : slipsOrLonger(own, others);
    return near.map((each) => prefix + each);
  },
);

function isOfOwnPlugin(context: RuleContext, name: string): boolean {
  return knownOf(context.callables()).plugins.has(name.slice(0, name.indexOf(':')));
}

/** The less certain it is that a missing word is a name, the more evidence it takes. */
function isStale(context: RuleContext, mention: Mention): boolean {
  const { target: name, wording } = mention;
  if (wording < Certainty.possible || mention.isHedged) return false;
  // A plugin's workflow is a script that is called like a command.
  if (name.includes(':'))
    return (
      isOfOwnPlugin(context, name) &&
      !context
        .foldersWith(`${name.replace(/^.*:/, '')}.js`)
        .some((folder) => paths.basename(folder) === 'workflows')
    );
  const [isCertain, hasHyphen] = [wording === Certainty.certain, name.includes('-')];
  const hasEvidence =
    (isCertain && !isForOthers(context) && context.callables().length > 0) ||
    ((isCertain || name.length >= SHORTEST_MISSPELT) &&
      meantBy(context.files, knownOf(context.callables()), name, hasHyphen ? 2 : 1).length > 0) ||
    ((isCertain || hasHyphen) && wasThere(context, name));
  return hasEvidence && mention.certainty >= Certainty.possible;
}

/** Whether git has known a skill or command of this name beside the others. */
function wasThere(context: RuleContext, name: string): boolean {
  const { callables, files, root } = context;
  const { places } = knownOf(callables());
  const isKnown = places.some(
    ({ isSkill, folder }) =>
      paths.isWithin(root, folder) &&
      wasInGit(files, paths.join(folder, isSkill ? `${name}/SKILL.md` : `${name}.md`)),
  );
  if (!isKnown && places.length > 0) skipWithoutHistory(context);
  return isKnown;
}
