import { changeTo, type Cause } from '../../model/cause';
import type { Refusal } from '../../model/assembly';
import type { Location } from '../../files/source-file';
import { t } from '../../i18n';

export type Details = Pick<Cause, 'advice' | 'fixes' | 'related'>;

/** Gathers what is wrong with a composition, and what its files cannot tell. */
export class Report {
  readonly causes: Cause[] = [];
  readonly refusals: Refusal[] = [];
  readonly assumptions: string[] = [];
  readonly configFiles: string[] = [];

  /** Without a place, the fault is in the caller's options and no file gets a finding. */
  refuse(at: Location | undefined, reason: string, details: Details = {}): void {
    this.refusals.push({ message: reason, at });
    if (!at) return;
    const effect = t('refuse to start');
    this.causes.push({ code: 'composition', at, severity: 'error', effect, reason, ...details });
  }

  warn(at: Location, effect: string, reason: string, details: Details = {}): void {
    this.causes.push(compositionWarning(at, effect, reason, details));
  }
}

export function compositionWarning(
  at: Location,
  effect: string,
  reason: string,
  details: Details = {},
): Cause {
  return { code: 'composition', at, severity: 'warning', effect, reason, ...details };
}

export function didYouMean(at: Location, meant: string): Details {
  return { advice: t('Did you mean `{0}`?', meant), fixes: [changeTo(at, meant)] };
}
