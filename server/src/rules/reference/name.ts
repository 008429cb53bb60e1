import { cached } from '../../cached';
import type { Files } from '../../files/files';
import { knownToGit, wasInGit } from '../../files/git';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import type { Location } from '../../files/source-file';
import { HARNESSES } from '../../harnesses';
import { because, msg, t } from '../../i18n';
import { distinctBy } from '../../lists';
import type { Report } from '../../model/finding';
import type { Callable } from '../../model/lookups';
import { Certainty, mentionsOf, type Name } from '../../syntax/mentions';
import { allNearest, slipsOrLonger } from '../../syntax/nearest';
import { inFile, TIDES, withFields } from '../example';
import type { Rule, RuleContext } from '../rule';
import { hasBuiltIn, isRead, outOfReach } from '../shared/out-of-reach';
import { staleReport, isForOthers, proseOf, skipWithoutHistory } from '../shared/prose';

const SHORTEST_MISSPELT = 6;
const CALLABLE_FOLDER =
  /(?<!docs?\/)\b(?:(?:commands?|agents?|prompts)\/(?:[^/]+\/)?|skills\/)[^/]+$/;

export const referenceName: Rule = {
  id: 'reference/name',
  severities: ['warning'],
  readsProject: true,
  checksBundled: true,
  example: inFile('AGENTS.md', 'Start with `/tide-tables`.', 'Start with `/tide-table`.', {
    [TIDES.replace('tides', 'tide-table')]: withFields(
      'name: tide-table',
      'description: Use when asked for tide times.',
    ),
  }),
  explain: () => ({
    what: t(
      "A skill, command or subagent that the text names does not exist, or cannot be reached: a plugin's subagent without its prefix, or a skill that cannot be preloaded.",
    ),
    why: t(
      'The model is sent to something that it cannot load. A `/word` may also be a route or a folder, so it is reported only where it was plainly meant as a name.',
    ),
    fix: t('Name the one that exists.'),
  }),
  check(context) {
    const file = proseOf(context);
    if (!file) return [];
    const reports = mentionsOf(file, 'name').flatMap((name) => {
      const at = file.at(name);
      const named = spellingsOf(name)
        .flatMap((each) => context.callablesNamed(each))
        .filter((each) => mayMean(name, each));
      const report =
        named.length > 0 ? outOfReach(context, name, at, named) : missing(context, name, at);
      return report ? { name, report } : [];
    });
    // A call must be right letter for letter, so each is marked.
    return distinctBy(reports, ({ name }) => (name.form === 'call' ? name : name.target)).map(
      ({ report }) => report,
    );
  },
};

function spellingsOf({ target, kind }: Name): string[] {
  const plain = kind === 'subagent' ? target.toLowerCase().replace(/[\s_]/g, '-') : target;
  return [...new Set([target, plain])];
}

/** A sentence may call a subagent a skill. A call or a field may not. */
function mayMean({ form, kind }: Name, callable: Callable): boolean {
  const isExact = form !== 'signed' && form !== 'described';
  return !isExact || (kind === 'subagent') === (callable.kind === 'subagent');
}

function missing(context: RuleContext, name: Name, at: Location): Report | undefined {
  const { target } = name;
  if (isBuiltIn(context, name) || !isStale(context, name)) return undefined;
  const loss = msg('The model cannot use this name.');
  if (context.callablesNamed(target).length > 0) {
    const fault =
      name.kind === 'subagent'
        ? msg('There is no subagent `{0}`.', target)
        : msg('There is no skill or command `{0}`.', target);
    const advice = msg('A file of another kind has the name, so call it as that kind.');
    return staleReport(context, at, because(loss, fault), [], advice);
  }
  const meant = meantBy(context.files, knownOf(context.callables()), target);
  const fault = msg('There is no skill, command or subagent `{0}`.', target);
  return staleReport(
    context,
    at,
    because(loss, fault),
    meant,
    msg('Correct the name, or remove it.'),
  );
}

function isBuiltIn(context: RuleContext, name: Name): boolean {
  const { target, kind, form } = name;
  const isOwnSubagent = (): boolean =>
    HARNESSES.some((harness) =>
      context.fates.some(({ session }) => hasBuiltIn({ harness, session }, target)),
    );
  if (kind !== 'subagent') return context.isBuiltIn(target);
  return isOwnSubagent() || (form === 'described' && context.isBuiltIn(target));
}

/** Many files ask, so what they have in common is worked out once. */
const knownOf = cached((callables: readonly Callable[]) => ({
  names: [...new Set(callables.flatMap(({ names }) => names))],
  plugins: new Set(callables.map(({ plugin }) => plugin)),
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
function isStale(context: RuleContext, mention: Name): boolean {
  const { target: name, wording, form } = mention;
  const isField = form === 'field' || form === 'preloaded';
  if (isField && !isRead(context, mention)) return false;
  if (wording < Certainty.possible || (!isField && mention.isHedged)) return false;
  // A plugin's workflow is a script that is called like a command.
  if (name.includes(':'))
    return (
      isOfOwnPlugin(context, name) &&
      !context
        .foldersWith(`${name.replace(/^.*:/, '')}.js`)
        .some((folder) => paths.basename(folder) === 'workflows')
    );
  if (isField) return true;
  const [isCertain, hasHyphen] = [wording === Certainty.certain, name.includes('-')];
  const mayBeMeant = isCertain || form === 'signed';
  const hasEvidence =
    (isCertain &&
      form !== 'described' &&
      !isForOthers(context) &&
      context.callables().length > 0) ||
    (mayBeMeant &&
      (form === 'described' ? hasHyphen : isCertain || name.length >= SHORTEST_MISSPELT) &&
      meantBy(context.files, knownOf(context.callables()), name, hasHyphen ? 2 : 1).length > 0) ||
    ((isCertain || hasHyphen) && wasThere(context, name));
  return hasEvidence && mention.certainty >= Certainty.possible;
}

/** Whether git has known a skill, command or subagent of this name, which is gone. */
function wasThere(context: RuleContext, name: string): boolean {
  const { callables, files, root } = context;
  if (callables().length === 0) return false;
  const skills = knownToGit(files, root, name).map((folder) => paths.child(folder, 'SKILL.md'));
  const others = knownToGit(files, root, `${name}.md`).filter((path) =>
    CALLABLE_FOLDER.test(paths.relativePosix(root, path)),
  );
  const isKnown = [...skills, ...others].some(
    (path) => !files.exists(path) && wasInGit(files, path),
  );
  if (!isKnown) skipWithoutHistory(context);
  return isKnown;
}
