import type { Message } from '../i18n';
import type { Location } from '../files/source-file';
import type { Fix, Link, Severity } from './cause';

export interface ProjectLimits {
  /** UTF-16 units, after collapsing white space. */
  readonly description: number;
  readonly instructions?: number;
  readonly window?: number;
}

export interface Report {
  readonly at: Location;
  readonly severity: Severity;
  readonly message: Message;
  /** Ids of the harnesses that it affects. */
  readonly harnesses: readonly string[];
  /** How much is lost, where the loss can grow. A baseline compares it. */
  readonly size?: number;
  readonly related?: readonly Link[];
  readonly fixes?: readonly Fix[];
  /** More fixes, none of them safe, that take work to find. Few runs ask for them. */
  readonly suggest?: () => readonly Fix[];
}

export interface Finding extends Omit<Required<Report>, 'message' | 'size'>, Pick<Report, 'size'> {
  readonly rule: string;
  readonly message: string;
  readonly isOffer?: boolean;
  /** Set where a report must not quote the file. */
  readonly isExternal?: boolean;
}

/** What could not be checked. It is no finding. */
export interface Unchecked {
  readonly path?: string;
  readonly reason: Message;
}

export function fixesOf({ fixes, suggest }: Finding): Fix[] {
  return [...fixes, ...suggest()];
}
