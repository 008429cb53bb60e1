import type { Cause, Fix, Link, Severity } from '../model/cause';
import type { Assembly, Part } from '../model/assembly';
import type { Files } from '../files/files';
import type { Location, SourceFile } from '../files/source-file';
import type { Assembler, Harness, Session } from '../model/harness';
import type { Catalog } from '../engine/catalog';

export type FileKind = 'skill' | 'instructions' | 'prompt' | 'config' | 'other';

/** One start of one harness, or one prompt file in one scope. */
export interface Run {
  readonly harness: Assembler;
  readonly session: Session;
  /** Only files in this folder are judged by the run. */
  readonly folder?: string;
}

/** What one run makes of a file, or of one section of it. */
export interface Fate extends Run {
  readonly part: Part;
  /** The assembly that holds the part; absent for a skill, which is judged alone. */
  readonly assembly?: Assembly;
  /** The file has no part of its own: its text is inside this one. */
  readonly isInlined?: boolean;
  /** The skill lies outside every root, and is judged as if it were installed. */
  readonly isAssumed?: boolean;
}

export interface Hit extends Run {
  readonly cause: Cause;
}

export interface CatalogRun extends Run {
  readonly catalog: Catalog;
}

export interface ProjectLimits {
  /** UTF-16 units, after collapsing white space. */
  readonly description: number;
  readonly instructions?: number;
  readonly window?: number;
}

/** All that a rule may know about one file. */
export interface RuleContext {
  readonly path: string;
  /** Absent if the file cannot be read. */
  readonly file?: SourceFile;
  readonly kind: FileKind;
  readonly files: Files;
  readonly root: string;
  readonly home: string;
  readonly limits: ProjectLimits;
  /** Those that apply. */
  readonly harnesses: readonly Harness[];
  readonly fates: readonly Fate[];
  readonly hits: readonly Hit[];
  /** The runs that read it as config, or as an include. */
  readonly readers: readonly Run[];
  catalogs(): readonly CatalogRun[];
  /** The overflow of each catalog that lists this file. Its cost grows with the catalog. */
  overflows(): Hit[];
  /** Where `preamble.yaml` is, or would be. */
  readonly configPath: string;
  /** Faults in `preamble.yaml`, if this is that file. */
  readonly configCauses: readonly Cause[];
}

export interface Report {
  readonly at: Location;
  readonly severity: Severity;
  readonly message: string;
  /** Ids of the harnesses that it hits. */
  readonly harnesses: readonly string[];
  readonly related?: readonly Link[];
  readonly fixes?: readonly Fix[];
}

export interface Finding extends Required<Report> {
  readonly rule: string;
  readonly isOffer?: boolean;
}

export interface Explanation {
  /** When it is reported, in one sentence. */
  readonly what: string;
  readonly why: string;
  readonly fix: string;
}

export interface Rule {
  readonly id: string;
  /** The severities that it reports at, worst first. */
  readonly severities: readonly Severity[];
  readonly example: { readonly bad: string; readonly good: string };
  /** Set where the check reads every skill, so that an editor can put it off while one types. */
  readonly readsWholeCatalog?: boolean;
  /** It names no fault, but offers to take up a file that nothing reads. An editor shows a hint. */
  readonly isOffer?: boolean;
  explain(): Explanation;
  check(context: RuleContext): Report[];
}
