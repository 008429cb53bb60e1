// What is unified in one go, and the layouts that it can have.
import type { Project } from '../../engine';
import type { Message } from '../../i18n';
import type { Harness } from '../../model/harness';
import type { Draft, Edits } from './draft';

/** The ways to get a text to a harness, best first. */
export const Way = { name: 0, import: 1, link: 2, copy: 3, pointer: 4, takesOwnText: 5 } as const;
export type Way = (typeof Way)[keyof typeof Way];

export interface Context {
  readonly draft: Draft;
  readonly harnesses: readonly Harness[];
  /** Those, and any that a file such as AGENTS.md may be meant for. None may get less than it did. */
  readonly readers: readonly Harness[];
  readonly mayLink: boolean;
}

/** Something that a person should know of a file. */
export interface Remark {
  readonly path: string;
  readonly message: Message;
}

/** A file or a skill's folder whose text now lies elsewhere. */
export interface Departure {
  readonly from: string;
  readonly to: string;
  /** Where a name stands for a kind of file, a sentence that has it is not about the place. */
  readonly keepsProse?: boolean;
}

export interface Layout {
  readonly draft: Draft;
  /** The file that holds the text, or the folder that holds the skills. */
  readonly source: string;
  /** The worst way that it adds. */
  readonly way: Way;
  /** Whether the text still lies in several places, or a copy is out of date. */
  readonly isScattered: boolean;
  readonly notes: readonly Remark[];
  readonly departures: readonly Departure[];
}

/** A way to get the source to one more harness. */
export interface Route {
  readonly way: Way;
  readonly edits: Edits;
  readonly note: Remark;
}

/** What one harness receives. A key stands for a passage or a skill. */
export interface Arrival {
  /** How often each key arrives. */
  readonly counts: ReadonlyMap<string, number>;
  /** The keys that arrive before their time. */
  readonly early?: ReadonlySet<string>;
  /** Set where they arrive only if the agent is started in the group's folder. */
  readonly needsStart?: boolean;
  /** The instructions that are sent, in which a pointer would stand. */
  readonly text?: string;
  readonly isCut?: boolean;
  /** The files that are sent and that a clone does not have. */
  readonly unshared?: ReadonlySet<string>;
  /** Why a file is not sent whole, by its real path. */
  readonly reasons: ReadonlyMap<string, Message>;
}

/** The instructions of one folder, one rule, or the skills that lie in the same places. */
export interface Group {
  readonly kind: 'instructions' | 'rule' | 'skill';
  readonly folder: string;
  readonly paths: readonly string[];
  /** What every harness should get, with the first file that holds it. */
  readonly wanted: ReadonlyMap<string, string>;
  /** What is meant for some harnesses only. Those that get it must keep it. */
  readonly own?: ReadonlyMap<string, string>;
  /** Why some of it is left as it is. */
  readonly unsolved: readonly Remark[];
  /** Folders below its own, from which an agent that starts there must not get less of it. */
  readonly startsBelow?: readonly string[];
  arrival(project: Project, harness: Harness, startBelow?: string): Arrival;
  /** The first changes nothing. */
  layouts(draft: Draft): Iterable<Layout>;
  /** Best first. */
  routes(layout: Layout, harness: Harness): Iterable<Route>;
}

export function layoutOf(draft: Draft, source: string, facts: Partial<Layout> = {}): Layout {
  return { draft, source, way: Way.name, isScattered: false, notes: [], departures: [], ...facts };
}
