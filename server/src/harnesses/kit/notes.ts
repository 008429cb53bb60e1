import { sameJson } from '../../files/files';
import type { Location } from '../../files/source-file';
import { msg, type Message } from '../../i18n';
import type { Refusal } from '../../model/assembly';
import { warning, type Cause, type CauseCode, type Details } from '../../model/cause';

/** Gathers what an assembly says beside its channels: faults in config, and what files cannot tell. */
export class Notes {
  readonly causes: Cause[] = [];
  readonly refusals: Refusal[] = [];
  readonly assumptions: string[] = [];
  readonly configFiles: string[] = [];
  readonly #code: CauseCode;

  constructor(code: CauseCode = 'config') {
    this.#code = code;
  }

  /** For adding to notes that are cached. */
  copy(): Notes {
    const { causes, refusals, assumptions, configFiles } = this;
    return Object.assign(new Notes(this.#code), {
      causes: [...causes],
      refusals: [...refusals],
      assumptions: [...assumptions],
      configFiles: [...configFiles],
    });
  }

  /** Without a place, the fault is in the caller's options and no file gets a finding. */
  refuse(at: Location | undefined, reason: Message, details: Details = {}): void {
    const effect = msg('refuse to start');
    if (at) this.stop({ code: this.#code, at, severity: 'error', effect, reason, ...details });
    else this.refusals.push({ message: reason });
  }

  /** Takes a cause that keeps the harness from starting. */
  stop(cause: Cause): void {
    if (this.causes.some((known) => sameJson(known, cause))) return;
    this.causes.push(cause);
    this.refusals.push({ message: cause.reason, at: cause.at });
  }

  warn(at: Location, effect: Message, reason: Message, details?: Details): void {
    this.causes.push(warning(this.#code, at, effect, reason, details));
  }
}
