import type { Form, Kind } from '../../model/kinds';

/** Where a file stands. The codes from `fragment` on say why no harness reads it. */
export type PlaceCode =
  /** Some run reads it, or nothing in its name or place shows why none does. */
  | 'in-place'
  /** A skill outside every root and plugin, for others to install. */
  | 'published'
  /** A SKILL.md in a plugin, outside the folders of its skills. */
  | 'fragment'
  /** A SKILL.md among another skill's files. */
  | 'bundled'
  /** A link in a skill root that leads nowhere. */
  | 'broken-link'
  /** `agents.md` for `AGENTS.md`, or `skill.md` for `SKILL.md`. */
  | 'wrong-name'
  /** A skill that lies directly in a root. */
  | 'no-folder'
  | 'too-deep'
  /** A skill in a root, in a folder that is passed over for its name. */
  | 'skipped-folder'
  /** A skill in a harness's folder, and in none of its roots. */
  | 'outside-roots'
  /** Instructions inside a folder such as `.codex`. */
  | 'in-harness-folder'
  /** Instructions for a harness that does not apply. */
  | 'other-harness';

export interface Place {
  /** What it is to the runs that read it, or else by its name and place. Absent for any other file. */
  readonly kind?: Kind;
  readonly form?: Form;
  readonly code: PlaceCode;
  /** Where it would be read: a folder for `too-deep`, else a file. */
  readonly meant?: string;
}
