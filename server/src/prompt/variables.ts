import { sameJson } from '../files/files';
import { excerpt, msg, t, type Message } from '../i18n';
import type { Input, Refusal } from '../model/assembly';
import type { Cause } from '../model/cause';
import type { Session } from '../model/session';
import { membersOf, valued } from '../model/values';
import type { Condition } from '../syntax/prompt';
import { BUILT_INS, isAboutTools } from './built-ins';
import { invalid } from './causes';
import { clashCause, holdsIn, settle, type Contest, type ScopeChain } from './precedence';
import type { Prompt, VariableDefinition } from './prompt';
import { toolsOf, type Tools } from './tools';

export type Variable = Omit<Input, 'isSwitch'> & { readonly origin: string };

/** The variables of a prompt, in one scope and with the caller's values. */
export class Variables {
  readonly chain: ScopeChain;
  readonly causes: Cause[] = [];
  /** For values of the caller's, which are no fault in any file. */
  readonly refusals: Refusal[] = [];
  private readonly contests: ReadonlyMap<string, Contest<VariableDefinition>>;
  private readonly resolved = new Map<string, Variable | undefined>();
  private settledTools?: Tools;

  constructor(
    private readonly prompt: Prompt,
    private readonly session: Session,
  ) {
    this.chain = prompt.scopes.chainOf(session.options.scope || undefined);
    const definitions = prompt.variables.filter((definition) => holdsIn(this.chain, definition));
    this.contests = settle(definitions, this.chain);
    for (const contest of this.contests.values()) this.check(contest);
  }

  /** They depend on variables, and some variables list them. */
  get tools(): Tools {
    return (this.settledTools ??= toolsOf(this.prompt, this.session, this));
  }

  /** Nothing, unless it is declared for this scope, built in, or given by the caller. */
  get(name: string): Variable | undefined {
    if (!this.resolved.has(name)) this.resolved.set(name, this.resolve(name));
    return this.resolved.get(name);
  }

  /** Whether any scope has it. */
  isKnown(name: string): boolean {
    return (
      this.prompt.declared.has(name) || BUILT_INS.has(name) || this.session.variables.has(name)
    );
  }

  knownNames(): string[] {
    const { prompt, session } = this;
    return [...new Set([...prompt.declared, ...BUILT_INS.keys(), ...session.variables.keys()])];
  }

  holds({ keyword, variable, anyOf }: Condition): boolean {
    const members = membersOf(this.get(variable.name));
    const isTrue =
      anyOf.length > 0
        ? anyOf.some(({ name }) => members.includes(name))
        : this.isOn(variable.name);
    return isTrue === (keyword === 'when');
  }

  isOn(name: string): boolean {
    return !/^(?:|false|0)$/i.test(this.get(name)?.value ?? '');
  }

  private resolve(name: string): Variable | undefined {
    const { winner, ranked = [] } = this.contests.get(name) ?? {};
    const builtIn = BUILT_INS.get(name);
    const implied = this.prompt.implied.get(name);
    // A scope that only sets a value keeps what the variable means and allows.
    const declarations = ranked.map(({ declaration }) => declaration);
    const facts = {
      name,
      declaration: (winner ?? implied)?.at,
      description:
        declarations.find(({ description }) => description)?.description ?? builtIn?.description(),
      values: declarations.find(({ values }) => values)?.values,
    };
    const given = this.session.variables.get(name);
    if (given !== undefined) return { ...facts, ...valued(given), origin: t('the caller') };
    if (winner) {
      const { scope, source, declaration } = winner;
      const origin = scope === undefined ? source.label : t('scope {0}', excerpt(scope));
      return { ...facts, ...valued(declaration.default?.value), origin };
    }
    const value = builtIn?.value(this.session, isAboutTools(name) ? this.tools.listed : []);
    // A template's `<<scope>>` is its own program's to fill, and must not vanish.
    if (implied && !value) return { name, declaration: implied.at, origin: implied.label };
    return builtIn && { ...facts, value, origin: t('built in') };
  }

  private check({ winner, clashes }: Contest<VariableDefinition>): void {
    const { name, source, declaration } = winner;
    const isGiven = this.session.variables.has(name);
    // Files that agree on a variable lose nothing to each other.
    const other = clashes.find(
      (definition) => !sameJson(definition.declaration.default?.value, declaration.default?.value),
    );
    if (other && !isGiven) {
      const advice = msg('Remove one, or set it in the file that includes both.');
      this.causes.push(clashCause(winner, other, advice));
    }
    const variable = this.get(name);
    const values = variable?.values;
    const value = values && membersOf(variable).find((each) => !values.includes(each));
    if (!values || value === undefined) return;
    const message = notAllowed(name, value, values);
    if (isGiven || !declaration.default) this.refusals.push({ message, at: winner.at });
    else this.causes.push(invalid(source.file.at(declaration.default), message));
  }
}

export function notAllowed(name: string, value: string, values: readonly string[]): Message {
  const allowed = excerpt(values.join(', '), 200);
  return msg('`{0}` cannot be `{1}`. Its values are: {2}.', excerpt(name), excerpt(value), allowed);
}
