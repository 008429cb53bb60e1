// Which variables a call must give, for the types of a module.
import { distinctBy, groupBy } from '../../lists';
import { Slot, type Entry, type Plan, type ScopePlan } from './plan';

export interface Signature {
  /** The empty name stands for no scope. */
  readonly scopes: readonly string[];
  readonly required: readonly string[];
}

/** One for each set of variables that a scope needs, with all the scopes for which that is enough. */
export function signaturesOf(plan: Plan): Signature[] {
  const needs = [...plan.scopes].map(([scope, setting]) => ({
    scope,
    names: requiredIn(plan, setting),
  }));
  const sets = needs.map(({ names }) => names);
  // A call whose scope is known only at run time gives what any of them needs.
  const all = plan.parameters
    .map(({ name }) => name)
    .filter((name) => sets.some((names) => names.includes(name)));
  return distinctBy([...sets, all], String).map((required) => ({
    required,
    scopes: needs
      .filter(({ names }) => names.every((name) => required.includes(name)))
      .map(({ scope }) => scope),
  }));
}

/** Those that have no value in the scope, and stand in text that is sent whatever the conditions say. */
function requiredIn(plan: Plan, { chain, defaults }: ScopePlan): string[] {
  const values = new Map(defaults);
  const lacksValue = ({ name, typed }: Slot): boolean =>
    values.has(name)
      ? values.get(name) === null
      : typed === undefined && !plan.builtIns.includes(name);
  const needs = (entry: Entry, name: string): boolean =>
    slotsIn([entry.text, entry.schema]).some((slot) => slot.name === name && lacksValue(slot));
  const channels = [plan.sections, plan.contexts, plan.tools].map((entries) =>
    possibleWinners(entries, chain),
  );
  const isAlwaysSent = (name: string, groups: readonly Entry[][]): boolean =>
    groups.some((group) => isExhaustive(group) && group.every((each) => needs(each, name))) &&
    groups.flat().every((each) => !each.complete || needs(each, name));
  return plan.parameters
    .map(({ name }) => name)
    .filter((name) => channels.some((groups) => isAlwaysSent(name, groups)));
}

/** For each name, its entries by precedence, down to the first that has no condition. */
function possibleWinners(entries: readonly Entry[], chain: readonly string[]): Entry[][] {
  const distance = ({ scope = '' }: Entry): number => chain.indexOf(scope);
  const ranked = entries
    .filter((entry) => distance(entry) >= 0)
    .reverse()
    .sort((a, b) => distance(a) - distance(b));
  return groupBy(ranked, ({ name }) => name).map((group) =>
    group.slice(0, group.findIndex(({ when }) => !when) + 1 || undefined),
  );
}

/** Whether one of them always holds: it has no condition, or `when` meets the same `unless`. */
function isExhaustive(group: readonly Entry[]): boolean {
  const conditions = new Set(group.map(({ when }) => JSON.stringify(when)));
  return group.some(({ when = [] }) => {
    const opposite = when.map(([name, texts, wanted]) => [name, texts, !wanted]);
    return when.length === 0 || (when.length === 1 && conditions.has(JSON.stringify(opposite)));
  });
}

function slotsIn(node: unknown): Slot[] {
  if (node instanceof Slot) return [node];
  return typeof node === 'object' && node !== null ? Object.values(node).flatMap(slotsIn) : [];
}
