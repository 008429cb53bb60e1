// For `reference/name`: a name that some file has, and by which the harness still does not get there.
import type { Location } from '../../files/source-file';
import { joined, msg } from '../../i18n';
import { groupBy } from '../../lists';
import { reasonOf } from '../../model/assembly';
import { changeTo } from '../../model/cause';
import type { Report } from '../../model/finding';
import type { Callable } from '../../model/lookups';
import { idsOf, titlesOf, type Fate, type Run } from '../../model/run';
import { Certainty, type Name } from '../../syntax/mentions';
import { HARNESSES } from '../../harnesses';
import type { RuleContext } from '../rule';

/** Claude Code takes `Code Checker` for `code-checker`. */
function isSameName(a: string, b: string): boolean {
  const [left, right] = [a, b].map((name) => name.toLowerCase().replace(/[\s_-]/g, ''));
  return left === right;
}

export function hasBuiltIn({ harness, session }: Run, name: string): boolean {
  return [...(harness.builtInSubagents?.(session) ?? [])].some((own) => isSameName(own, name));
}

/** The runs that act on a name. A field counts only in a harness that reads it in this kind of file. */
function readersOf({ fates }: RuleContext, { form }: Name): Fate[] {
  return fates.filter(({ harness, part }) => {
    if (form === 'preloaded') return part.kind === 'subagent' && harness.preloads;
    if (form !== 'field') return true;
    const { skillFields = [], otherFields } = HARNESSES.find((each) => each === harness) ?? {};
    const fields =
      part.kind === 'skill'
        ? skillFields
        : Object.entries(otherFields ?? {}).flatMap(([kind, own]) =>
            kind === part.kind ? own : [],
          );
    return fields.some(({ name }) => name === 'agent' || name === 'handoffs');
  });
}

export function isRead(context: RuleContext, name: Name): boolean {
  return readersOf(context, name).length > 0;
}

export function outOfReach(
  context: RuleContext,
  name: Name,
  at: Location,
  named: readonly Callable[],
): Report | undefined {
  const isStarted = name.kind === 'subagent' && name.form !== 'described';
  if (!isStarted && name.form !== 'preloaded') return undefined;
  const readers = new Set(readersOf(context, name).map(({ harness }) => harness));
  const entries = named
    .flatMap(({ path }) => context.fatesOf(path))
    .filter(({ harness }) => readers.has(harness));
  const byHarness = groupBy(entries, ({ harness }) => harness);
  return isStarted ? misnamed(name, at, byHarness) : notPreloaded(at, byHarness);
}

function misnamed(name: Name, at: Location, byHarness: readonly Fate[][]): Report | undefined {
  const { target } = name;
  const reaches = (fate: Fate): boolean =>
    isSameName(fate.part.name, target) || hasBuiltIn(fate, target);
  const failing = byHarness
    .filter((entries) => !entries.some(reaches))
    .flat()
    .filter(({ part }) => part.status !== 'dropped');
  const [first] = failing;
  // With another name, it would fail where it now works.
  if (!first || byHarness.flat().some(reaches) || name.certainty < Certainty.likely)
    return undefined;
  const plugins = new Set(failing.map(({ part }) => part.mount?.plugin?.name));
  const meant = [...new Set(failing.map(({ part }) => part.name))].slice(0, plugins.size);
  return {
    at,
    severity: 'warning',
    harnesses: idsOf(failing),
    message: joined(
      msg('{0} will not find the subagent `{1}`.', titlesOf(failing), target),
      msg('It is listed as `{0}`.', meant.join('`, `')),
    ),
    related: first.part.source && [{ at: first.part.source, label: first.part.name }],
    fixes: meant.map((each) => changeTo(at, each)),
  };
}

function notPreloaded(at: Location, byHarness: readonly Fate[][]): Report | undefined {
  const failing = byHarness
    .filter((entries) => !entries.some(({ harness, part }) => harness.preloads?.(part)))
    .flat();
  const part = failing[0]?.part;
  return (
    part && {
      at,
      severity: 'warning',
      harnesses: idsOf(failing),
      message: joined(
        msg('{0} will start this subagent without the skill `{1}`.', titlesOf(failing), part.name),
        reasonOf(part),
      ),
      related: part.source && [{ at: part.source, label: part.name }],
    }
  );
}
