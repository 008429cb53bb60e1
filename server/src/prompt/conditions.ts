// What switches a section or a tool off: its scope, `when` and `unless`.
import { excerpt, msg, type Message } from '../i18n';
import type { Input } from '../model/assembly';
import type { PartStatus } from '../model/parts';
import type { Condition } from '../syntax/prompt';
import { holdsIn, type Definition, type ScopeChain } from './precedence';

export interface Switches {
  readonly chain: ScopeChain;
  get(name: string): Pick<Input, 'value' | 'items' | 'declaration'> | undefined;
  holds(condition: Condition): boolean;
}

export function whyDisabled(
  definition: Definition,
  conditions: readonly Condition[],
  variables: Switches,
): PartStatus | undefined {
  if (!holdsIn(variables.chain, definition)) {
    return {
      status: 'disabled',
      reason: msg('Only in scope {0}.', excerpt(definition.scope ?? '')),
    };
  }
  const failed = conditions.find((each) => !variables.holds(each));
  if (!failed) return undefined;
  const { name } = failed.variable;
  const at = variables.get(name)?.declaration;
  return { status: 'disabled', reason: describe(failed), decidedBy: at && { at, label: name } };
}

function describe({ keyword, variable, anyOf }: Condition): Message {
  const name = excerpt(variable.name);
  if (anyOf.length === 0) {
    return keyword === 'when'
      ? msg('Only when `{0}` is true.', name)
      : msg('Only when `{0}` is false.', name);
  }
  const texts = excerpt(anyOf.map((text) => text.name).join('`, `'), 200);
  if (anyOf.length > 1) {
    return keyword === 'when'
      ? msg('Only when `{0}` is one of `{1}`.', name, texts)
      : msg('Only when `{0}` is none of `{1}`.', name, texts);
  }
  return keyword === 'when'
    ? msg('Only when `{0}` is `{1}`.', name, texts)
    : msg('Only when `{0}` is not `{1}`.', name, texts);
}
