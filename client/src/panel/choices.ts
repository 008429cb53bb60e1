import type { Memento } from 'vscode';
import {
  ARGUMENTS,
  type ExportFields,
  type Picks,
  type Setup,
  type SetupParams,
  type Value,
} from '../../../server/src/protocol';
import { firstFormat } from './formats';
import { agreeingWith, ownerOf, withoutOtherStep, withPick } from './picks';

type Variables = Readonly<Record<string, Value>>;

export type Wish = Omit<SetupParams, 'current' | 'picks'>;

interface Saved {
  /** The one shown last. */
  readonly setup?: Setup;
  readonly isPinned?: boolean;
  readonly picks?: Picks;
  /** By prompt file, or by project and harness. Version 0.1 kept them by harness alone. */
  readonly variables?: Readonly<Record<string, Variables>>;
  /** What a skill or a command is invoked with, by its file. */
  readonly args?: Variables;
  /** By prompt file or project. */
  readonly exports?: Readonly<Record<string, ExportFields>>;
}

const KEY = 'preview';

/** What the user has picked and typed in the panel. It is kept per workspace, in no file of theirs. */
export class Choices {
  private saved: Saved;

  constructor(
    private readonly memento: Pick<Memento, 'get' | 'update'>,
    private readonly resolve: (params: SetupParams) => Promise<Setup | null | undefined>,
  ) {
    this.saved = memento.get(KEY, {});
  }

  get setup(): Setup | undefined {
    return this.saved.setup && this.withVariables(this.saved.setup);
  }

  get isPinned(): boolean {
    return this.saved.isPinned ?? false;
  }

  set isPinned(isPinned: boolean) {
    this.save({ isPinned });
  }

  get exportFields(): ExportFields {
    const { setup, exports } = this.saved;
    return (setup && exports?.[ownerOf(setup)]) ?? { format: firstFormat(setup) };
  }

  set exportFields(fields: ExportFields) {
    const { setup, exports } = this.saved;
    if (setup) this.save({ exports: { ...exports, [ownerOf(setup)]: fields } });
  }

  /** Version 0.1 kept one set-up, with no root and no picks. Its options become the first. */
  async upgrade(): Promise<void> {
    const { setup: old } = this.saved;
    if (!old || old.root !== undefined) return;
    const setup = await this.setupFor({ path: old.path, isAsked: false });
    if (!setup) return;
    this.show(setup);
    this.pick({ options: old.options });
  }

  async setupFor(wish: Wish, picks = this.saved.picks): Promise<Setup | undefined> {
    const setup = await this.resolve({ ...wish, current: this.setup, picks });
    return setup ? this.withVariables(setup) : undefined;
  }

  /** With `mustShow`, the user has asked for it over what they picked before. */
  show(setup: Setup, mustShow = false): void {
    const { picks = {} } = this.saved;
    this.save({
      setup: { ...setup, variables: undefined },
      picks: mustShow ? agreeingWith(picks, setup) : withoutOtherStep(picks, setup),
    });
  }

  /** Keeps the pick, and gives what to show next. */
  pick(change: Partial<Setup>): Wish | undefined {
    const { setup, picks = {} } = this.saved;
    if (setup) this.save({ picks: withPick(picks, setup, change) });
    return setup && wishAfter(setup, change);
  }

  /** What a pick would show. It is not kept. */
  async variant(change: Partial<Setup>): Promise<Setup | undefined> {
    const { setup, picks = {} } = this.saved;
    return setup && this.setupFor(wishAfter(setup, change), withPick(picks, setup, change));
  }

  setVariable(name: string, value: Value | undefined): void {
    const others = without(this.setup?.variables ?? {}, name);
    this.setVariables(value === undefined ? others : { ...others, [name]: value });
  }

  setVariables(values: Variables): void {
    const { setup, variables, args } = this.saved;
    if (!setup) return;
    const { [ARGUMENTS]: given = '', ...rest } = values;
    this.save({
      variables: { ...variables, [variablesKey(setup)]: setup.options.file ? values : rest },
      args: setup.step ? { ...args, [setup.step]: given } : args,
    });
  }

  private withVariables(setup: Setup): Setup {
    const { variables, args } = this.saved;
    const kept = variables?.[variablesKey(setup)] ?? variables?.[setup.harness];
    if (setup.options.file) return { ...setup, variables: kept };
    // Earlier versions kept one skill's arguments for the whole project.
    const rest = without(kept ?? {}, ARGUMENTS);
    const given = setup.step && args?.[setup.step];
    return { ...setup, variables: given ? { ...rest, [ARGUMENTS]: given } : kept && rest };
  }

  private save(change: Saved): void {
    this.saved = { ...this.saved, ...change };
    void this.memento.update(KEY, this.saved);
  }
}

/** From an included file, another harness is tried for the prompt file, so that there is a way back. */
function wishAfter({ path, options }: Setup, { harness }: Partial<Setup>): Wish {
  return { path: (harness && options.file) ?? path, isAsked: false };
}

function without(variables: Variables, name: string): Variables {
  return Object.fromEntries(Object.entries(variables).filter(([other]) => other !== name));
}

function variablesKey({ options, root, harness }: Setup): string {
  return options.file ?? `${harness} ${root}`;
}
