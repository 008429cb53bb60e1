import { distinctBy } from '../../lists';
import type { Refusal } from '../../model/assembly';
import type { Session } from '../../model/session';
import { assemble } from '../../prompt/assemble';
import { refusalsOf } from '../../prompt/causes';
import { promptOf } from '../../prompt/prompt';
import { planOf } from './plan';
import { pythonFaultsOf, pythonOf } from './python';
import { typescriptOf } from './typescript';

export const LANGUAGES = ['python', 'typescript'] as const;
export type Language = (typeof LANGUAGES)[number];

/** A module that renders the session's prompt file, unless that has an error in any scope. */
export function generate(
  session: Session,
  language: Language,
): { code?: string; refusals: Refusal[] } {
  const errors = ['', ...promptOf(session).scopes.checked].flatMap((scope) =>
    refusalsOf(assemble({ ...session, options: { ...session.options, scope } }).causes ?? []),
  );
  if (errors.length > 0) {
    return { refusals: distinctBy(errors, ({ at, message }) => JSON.stringify([at, message.key])) };
  }
  const plan = planOf(session);
  if (language === 'typescript') return { code: typescriptOf(plan), refusals: [] };
  const refusals = pythonFaultsOf(plan).map((message) => ({ message }));
  return refusals.length > 0 ? { refusals } : { code: pythonOf(plan), refusals };
}
