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
  /** Ids of the harnesses that it hits. */
  readonly harnesses: readonly string[];
  readonly related?: readonly Link[];
  readonly fixes?: readonly Fix[];
}

export interface Finding extends Omit<Required<Report>, 'message'> {
  readonly rule: string;
  readonly message: string;
  readonly isOffer?: boolean;
}
