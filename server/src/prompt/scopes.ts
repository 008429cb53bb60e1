import { LIMITS } from '../files/limits';
import { excerpt, msg } from '../i18n';
import { sum } from '../lists';
import { limitCause, type Cause } from '../model/cause';
import { unknownWord, type Named } from '../syntax/prompt';
import { causeOf, invalid } from './causes';
import { clashCause, settle, type Definition, type ScopeChain } from './precedence';
import type { PromptSource, Sources } from './sources';

/** The scopes of all a prompt's files. A scope that several declare is one scope. */
export class Scopes {
  readonly names: ReadonlySet<string>;
  /** Those that are checked: all, unless there is an `overflow`. Any scope can be rendered. */
  readonly checked: readonly string[];
  readonly overflow?: Cause;
  readonly causes: Cause[] = [];
  private readonly parents = new Map<string, Definition & { readonly parent: Named }>();

  constructor({ all, hasBrokenHeader }: Sources) {
    this.names = new Set(all.flatMap(({ header }) => header.scopes.map(({ name }) => name.name)));
    const size = 1 + sum(all.map(({ blocks, header }) => blocks.length + header.variables.length));
    this.checked = [...this.names].slice(0, Math.floor(LIMITS.scopedParts / size));
    this.overflow = overflowAt(all, [...this.names][this.checked.length]);
    const links = all.flatMap((source) =>
      source.header.scopes.flatMap(({ name: { name }, extends: parent }) =>
        parent ? { name, at: source.file.at(parent), source, parent } : [],
      ),
    );
    for (const [name, { winner, clashes }] of settle(links)) {
      this.parents.set(name, winner);
      const other = clashes.find(({ parent }) => parent.name !== winner.parent.name);
      if (other) this.causes.push(clashCause(winner, other, msg('Give the scope one parent.')));
    }
    this.findCycles();
    if (hasBrokenHeader) return;
    for (const source of all) this.findUndeclared(source);
  }

  chainOf(scope: string | undefined): ScopeChain {
    const chain = new Map<string, number>();
    for (let name = scope; name !== undefined && !chain.has(name); name = this.parentOf(name)) {
      chain.set(name, chain.size);
    }
    return chain;
  }

  private parentOf(name: string): string | undefined {
    return this.parents.get(name)?.parent.name;
  }

  private findCycles(): void {
    const firstMetFrom = new Map<string, string>();
    for (const start of this.parents.keys()) {
      let name: string | undefined = start;
      while (name !== undefined && !firstMetFrom.has(name)) {
        firstMetFrom.set(name, start);
        name = this.parentOf(name);
      }
      const link = name !== undefined && firstMetFrom.get(name) === start && this.parents.get(name);
      if (!link) continue;
      const cycle = excerpt([...this.chainOf(link.name).keys(), link.name].join(' → '), 200);
      this.causes.push(invalid(link.at, msg('These scopes extend each other: {0}.', cycle)));
    }
  }

  private findUndeclared({ file, header, blocks }: PromptSource): void {
    const undeclared = [
      ...header.scopes.flatMap((scope) => scope.extends ?? []),
      ...blocks.flatMap(({ marker }) => marker?.scope ?? []),
    ].filter(({ name }) => !this.names.has(name));
    for (const word of undeclared.slice(0, LIMITS.findingsPerRule)) {
      const message = msg('The scope `{0}` is not declared under `scopes`.', excerpt(word.name));
      this.causes.push(causeOf(file, unknownWord(word, this.names, message)));
    }
  }
}

function overflowAt(
  all: readonly PromptSource[],
  firstUnchecked: string | undefined,
): Cause | undefined {
  const [at] = all.flatMap(({ file, header }) =>
    header.scopes.flatMap(({ name }) => (name.name === firstUnchecked ? file.at(name) : [])),
  );
  const reason = msg(
    'The scopes from here on are not checked: scopes times sections and variables pass {0}.',
    LIMITS.scopedParts,
  );
  return at && limitCause(at, reason);
}
