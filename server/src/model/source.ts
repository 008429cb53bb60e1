import type { Cause } from './cause';
import type { Budget, Channel, Part } from './assembly';
import type { Files } from '../files/files';
import type { SourceFile } from '../files/source-file';

/** How a harness finds the skills in a root. Make each once, at module level: results are cached by it. */
export interface SkillFinder {
  /** The skill files in the root, in the order in which they win a name. It reads no skill. */
  find(files: Files, root: string): readonly string[];
  /** The name that a file claims against others; nothing if the harness rejects the file. */
  nameOf(file: SourceFile, root: string): string | undefined;
}

export interface SkillRoot {
  readonly path: string;
  readonly finder: SkillFinder;
  /** Set for a root that is no place for new skills, such as a bundled one. */
  readonly isReadOnly?: boolean;
}

export interface CatalogLayout {
  readonly channel: Channel;
  readonly budget?: Budget;
  /** One `catalog-budget` cause, on the first skill that loses, if the catalog overflows. */
  readonly overflow?: Cause;
  readonly assumptions?: readonly string[];
}

/** A harness's catalog in three steps, so that an edit to one skill redoes only that skill. */
export interface CatalogSpec {
  /** Best first, whether they exist or not. */
  readonly roots: readonly SkillRoot[];
  /** What comes of two skills with one name. `unknown` warns of the clash and names no winner. */
  readonly clash: 'first-wins' | 'all-listed' | 'unknown';
  /** Tells apart two specs that have the same roots but give other entries. */
  readonly settings?: string;
  /** One skill's fate on its own, before clashes and the catalog's budget. */
  entry(file: SourceFile, root: SkillRoot): Part;
  /** Orders and frames all entries, lost ones included, and applies the catalog's budget. */
  layOut(entries: readonly Part[]): CatalogLayout;
  /** Whether `layOut` can cut or leave out an entry. */
  readonly hasBudget?: boolean;
}
