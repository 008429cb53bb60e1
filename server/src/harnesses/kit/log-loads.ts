import type { SkillLoad } from '../../model/log';

/** The skills that a session loaded. A call counts unless its result says that it failed. */
export class Loads {
  private readonly pending = new Map<string, SkillLoad>();
  /** The last load of each skill, so that a long session costs no more than a short one. */
  private readonly settled = new Map<string, SkillLoad>();

  ask(call: string, load: SkillLoad): void {
    this.pending.set(call, load);
  }

  /** Takes a call off the waiting list, and returns what it asked for. */
  answer(call: string | undefined): SkillLoad | undefined {
    const load = this.pending.get(call ?? '');
    this.pending.delete(call ?? '');
    return load;
  }

  add(load: SkillLoad): void {
    this.settled.set(load.name ?? load.path ?? '', load);
  }

  all(): SkillLoad[] {
    return [...this.pending.values(), ...this.settled.values()];
  }
}
