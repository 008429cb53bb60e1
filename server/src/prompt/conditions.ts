// What switches a section or a tool off: its scope, `when` and `unless`.
import { excerpt, msg, type Message } from '../i18n';
import type { Input, Part } from '../model/assembly';
import type { Condition } from '../syntax/prompt';
import { holdsIn, type Claim, type ScopeChain } from './precedence';

export type Loss = Pick<Part, 'status' | 'reason' | 'overriddenBy' | 'decidedBy'>;

export interface Switches {
  readonly chain: ScopeChain;
  get(name: string): Pick<Input, 'value' | 'declaration'> | undefined;
  holds(condition: Condition): boolean;
}

export function whyDisabled(
  claim: Claim,
  conditions: readonly Condition[],
  variables: Switches,
): Loss | undefined {
  if (!holdsIn(variables.chain, claim)) {
    return { status: 'disabled', reason: msg('Only in scope {0}.', excerpt(claim.scope ?? '')) };
  }
  const failed = conditions.find((each) => !variables.holds(each));
  if (!failed) return undefined;
  const { name } = failed.variable;
  const at = variables.get(name)?.declaration;
  return { status: 'disabled', reason: describe(failed), decidedBy: at && { at, label: name } };
}

function describe({ keyword, variable, equals }: Condition): Message {
  const name = excerpt(variable.name);
  if (!equals) {
    return keyword === 'when'
      ? msg('Only when `{0}` is true.', name)
      : msg('Only when `{0}` is false.', name);
  }
  return keyword === 'when'
    ? msg('Only when `{0}` is `{1}`.', name, excerpt(equals.name))
    : msg('Only when `{0}` is not `{1}`.', name, excerpt(equals.name));
}
