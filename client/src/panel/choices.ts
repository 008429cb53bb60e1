import type { Memento } from 'vscode';
import type { Setup } from '../../../server/src/protocol';

type Variables = Readonly<Record<string, string>>;

interface Saved {
  readonly setup?: Setup;
  readonly isPinned?: boolean;
  /** By prompt file, or else by harness. */
  readonly variables?: Readonly<Record<string, Variables>>;
}

const KEY = 'preview';

/** What the user has picked and typed in the panel. It is kept per workspace, in no file of theirs. */
export class Choices {
  private saved: Saved;

  constructor(private readonly memento: Memento) {
    this.saved = memento.get(KEY, {});
  }

  get setup(): Setup | undefined {
    return this.saved.setup && this.withVariables(this.saved.setup);
  }

  set setup(setup: Setup | undefined) {
    this.save({ setup: setup && { ...setup, variables: undefined } });
  }

  get isPinned(): boolean {
    return this.saved.isPinned ?? false;
  }

  set isPinned(isPinned: boolean) {
    this.save({ isPinned });
  }

  withVariables(setup: Setup): Setup {
    return { ...setup, variables: this.saved.variables?.[ownerOf(setup)] };
  }

  setVariable(name: string, value: string | undefined): void {
    const others = Object.entries(this.setup?.variables ?? {}).filter(([other]) => other !== name);
    this.setVariables(
      Object.fromEntries(value === undefined ? others : [...others, [name, value]]),
    );
  }

  setVariables(values: Variables): void {
    const { setup, variables } = this.saved;
    if (setup) this.save({ variables: { ...variables, [ownerOf(setup)]: values } });
  }

  private save(change: Saved): void {
    this.saved = { ...this.saved, ...change };
    void this.memento.update(KEY, this.saved);
  }
}

function ownerOf({ harness, options }: Setup): string {
  return options.file ?? harness;
}
