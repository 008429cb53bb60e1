// What becomes of a row that dsh cannot start: it refuses to start, refuses a preset, or goes on without.
import type { Location } from '../../files/source-file';
import { msg, type Message } from '../../i18n';
import type { Details } from '../../model/cause';
import type { Release } from '../../model/release';
import type { Notes } from '../kit/notes';
import { has } from './releases';
import { pluginOf, type Row } from './row';

/** Where a list of rows runs. */
export interface Owner {
  readonly kind: 'profile' | 'preset';
  readonly release: Release;
  readonly notes: Notes;
  /** The ids of the rows without which the profile does not start. */
  readonly needs?: readonly string[];
}

export type Fail = (at: Location | undefined, reason: Message, details?: Details) => void;

/** Reports the faults of one row. A row that is lost to one is switched off. */
export function failing(row: Row, { kind, release, notes, needs = [] }: Owner): Fail {
  return (at, reason, details) => {
    const cause =
      at && ({ code: 'composition', at, severity: 'error', reason, ...details } as const);
    if (kind === 'profile' && has(release, 'lostRows') && !needs.includes(row.id ?? '')) {
      Object.assign(row, { disabled: true, switchedAt: at, failure: row.failure ?? reason });
      if (cause) notes.causes.push({ ...cause, effect: lossOf(row) });
    } else if (cause && kind === 'preset') {
      notes.stop({ ...cause, effect: msg('refuse every session on this preset') });
    } else {
      notes.refuse(at, reason, details);
    }
  };
}

/** Only for a shipped row is it sure that no other takes its place. */
function lossOf(row: Row): Message {
  switch (row.at ? '' : pluginOf(row)) {
    case 'agent-instructions':
      return msg('start without this row, and send no AGENTS.md');
    case 'skill-filesystem':
      return msg('start without this row, and list none of its skills');
    case 'tool-skill':
      return msg('start without this row, and list no skills');
    case 'agent-preset-registry':
      return msg('start without any preset, and send no AGENTS.md and no skills');
    default:
      return msg('start without this row');
  }
}
