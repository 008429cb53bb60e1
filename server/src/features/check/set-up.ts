import { baseAssemblyOf, type Project } from '../../engine';
import { msg, type Message } from '../../i18n';
import type { Cause } from '../../model/cause';
import type { Harness } from '../../model/harness';

export interface RefusedSetUp {
  readonly harness: Harness;
  readonly reason: Message;
}

/** Options, such as a missing preset, that stop a harness although none of its files is at fault. */
export function refusedSetUpsOf(project: Project): RefusedSetUp[] {
  return project.harnesses.flatMap((harness) => {
    const session = project.session(harness);
    if (!Object.keys(harness.options ?? {}).some((name) => session.options[name])) return [];
    return (baseAssemblyOf(harness, session).refusals ?? [])
      .filter(({ at }) => !at)
      .map(({ message }) => ({
        harness,
        reason: msg('{0} sends nothing: {1}', harness.title, message),
      }));
  });
}

/** All that is wrong with the config: in itself, and for the harnesses that it sets up. */
export function configCausesOf(project: Project): Cause[] {
  const { causes, valuesAt } = project.config;
  const refused = refusedSetUpsOf(project).flatMap(({ harness, reason }): Cause[] => {
    const at = valuesAt[harness.id];
    return at ? [{ code: 'config', at, severity: 'error', reason }] : [];
  });
  return [...causes, ...refused];
}
