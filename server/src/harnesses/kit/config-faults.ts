import type { Cause } from '../../model/cause';
import type { Refusal } from '../../model/assembly';
import type { Location } from '../../files/source-file';
import { t } from '../../i18n';

/** A fault in a harness's own config that keeps it from starting. */
export function fatalConfig(at: Location, reason: string, advice?: string): Cause {
  return { code: 'config', at, severity: 'error', effect: t('refuse to start'), reason, advice };
}

export function refusalsOf(causes: readonly Cause[]): Refusal[] {
  return causes
    .filter(({ severity }) => severity === 'error')
    .map(({ reason, at }) => ({ message: reason, at }));
}
