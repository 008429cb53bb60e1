import { cached } from '../../cached';
import { wasInGit } from '../../files/git';
import * as paths from '../../files/paths';
import type { Range, SourceFile } from '../../files/source-file';
import { msg, t } from '../../i18n';
import { distinctBy } from '../../lists';
import type { Report } from '../../model/finding';
import type { Callable } from '../../model/lookups';
import {
  isHedged,
  nameMentionsOf,
  preloadedSkillsOf,
  type NameMention,
} from '../../syntax/mentions';
import { allNearest, slipsOrLonger } from '../../syntax/nearest';
import { isInFence } from '../../syntax/plain-prose';
import { inFile, TIDES, withFields } from '../example';
import type { Rule, RuleContext } from '../rule';
import { staleReport, isForOthers, proseOf, skipWithoutHistory } from '../shared/prose';

const SHORTEST_MISSPELT = 6;
const ADDRESS =
  /\b(?:endpoints?|routes?|urls?|pages?|paths?|director(?:y|ies)|folders?|GET|POST|PUT|DELETE|API)\b|路由|接口|目录|页面/i;
const CALLED = /(?:\b(?:run|invoke|type)|运行|调用) ?[`*]*[/$]$/i;
const NAMED = /^[`*]* ?(?:skill|slash command|subagent|技能)/i;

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
    const isMissing = ({ name }: { name: string }): boolean =>
      context.callablesNamed(name).length === 0 && !context.isBuiltIn(name);
    const isSubagent = context.fates.some(({ part }) => part.kind === 'subagent');
    const missing = [
      ...(isSubagent ? preloadedSkillsOf(file) : []).filter(
        (each) =>
          isMissing(each) && (!each.name.includes(':') || isOfOwnPlugin(context, each.name)),
      ),
      ...nameMentionsOf(file).filter(
        (each) => isMissing(each) && isMeantAsName(context, file, each),
      ),
    ];
    return distinctBy(missing, ({ name }) => name).map((mention) =>
      reportOf(context, file, mention),
    );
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
  slips: new Map<string, string[]>(),
}));

/** A slip for another name of the same plugin, or its start. */
function meantBy(context: RuleContext, name: string, mostEdits?: number): string[] {
  const { names, slips } = knownOf(context.callables());
  const key = `${mostEdits} ${name}`;
  const known = slips.get(key);
  if (known) return known;
  const prefix = name.slice(0, name.lastIndexOf(':') + 1);
  const own = name.slice(prefix.length);
  const others = prefix
    ? names.flatMap((each) => (each.startsWith(prefix) ? each.slice(prefix.length) : []))
    : names;
  const near = mostEdits ? allNearest(own, others, mostEdits) : slipsOrLonger(own, others);
  const meant = near.map((each) => prefix + each);
  slips.set(key, meant);
  return meant;
}

function isOfOwnPlugin(context: RuleContext, name: string): boolean {
  return knownOf(context.callables()).plugins.has(name.slice(0, name.indexOf(':')));
}

function isMeantAsName(context: RuleContext, file: SourceFile, mention: NameMention): boolean {
  const { name, sign, start, end } = mention;
  const line = file.lineAt(start);
  const [before, after] = [
    file.text.slice(Math.max(line.start, start - 40), start),
    file.text.slice(end, Math.min(line.end, end + 40)),
  ];
  const isCalled = CALLED.test(before) || NAMED.test(after);
  // Without a hyphen, `$name` is most likely a variable.
  if (
    (sign === '$' && !name.includes('-') && !isCalled) ||
    (ADDRESS.test(before + after) && !isCalled)
  )
    return false;
  if (isHedged(file, mention)) return false;
  // A plugin's workflow is a script that is called like a command.
  if (name.includes(':'))
    return (
      isOfOwnPlugin(context, name) &&
      !context
        .foldersWith(`${name.replace(/^.*:/, '')}.js`)
        .some((folder) => paths.basename(folder) === 'workflows')
    );
  const isPlain = (): boolean =>
    (isCalled && !isForOthers(context) && context.callables().length > 0) ||
    ((isCalled || name.length >= SHORTEST_MISSPELT) &&
      meantBy(context, name, name.includes('-') ? 2 : 1).length > 0) ||
    ((isCalled || name.includes('-')) && wasThere(context, name));
  return isPlain() && !isInFence(file, start);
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

function reportOf(
  context: RuleContext,
  file: SourceFile,
  mention: Range & { name: string },
): Report {
  const at = file.at(mention);
  const meant = meantBy(context, mention.name);
  const fault = msg('There is no skill, command or subagent `{0}`.', mention.name);
  return staleReport(context, at, fault, meant, msg('Name the one that exists.'));
}
