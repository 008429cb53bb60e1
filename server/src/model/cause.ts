import type { Location } from '../files/source-file';
import { t } from '../i18n';

/** Why something is lost. A harness gives the cause; the rule named here turns it into a finding. */
export type CauseCode =
  | 'frontmatter' // skill/frontmatter
  | 'yaml' // skill/yaml
  | 'name-missing' // skill/name-missing
  | 'name-format' // skill/name-format
  | 'description-missing' // skill/description-missing
  | 'description-cut' // skill/description-length
  | 'field' // skill/field
  | 'location' // skill/location
  | 'shadowed' // skill/shadowed
  | 'catalog-budget' // skill/catalog-budget
  | 'budget' // instructions/budget
  | 'hidden' // instructions/overridden
  | 'import' // instructions/import
  | 'stripped' // instructions/stripped
  | 'encoding' // file/encoding
  | 'blocked' // file/hidden-text
  | 'limit' // file/limit
  | 'undefined-variable' // template/undefined
  | 'unused-variable' // template/unused
  | 'near-miss' // template/near-miss
  | 'malformed-placeholder' // template/malformed
  | 'invalid-prompt' // prompt/invalid
  | 'prompt-budget' // prompt/budget
  | 'complete' // section/complete
  | 'composition' // dsh/config
  | 'persona-rules' // dsh/persona-discipline
  | 'config'; // harness/config

export type Severity = 'error' | 'warning' | 'info';

export interface Link {
  readonly at: Location;
  /** What is there, in a few words. */
  readonly label: string;
}

export interface TextEdit extends Location {
  readonly text: string;
}

export interface Fix {
  readonly title: string;
  /** A safe fix is applied by `--fix` and on save. The others are only offered. */
  readonly safe: boolean;
  /** An edit to a file that does not exist creates it. */
  readonly edits: readonly TextEdit[];
  /** Removes the BOM of the finding's file, which no text edit can reach. */
  readonly removeBom?: boolean;
  /** Moves a file or folder, after the edits. */
  readonly move?: { readonly from: string; readonly to: string };
}

/** Offers what was most likely meant. `shown` is how the title spells it. */
export function changeTo(at: Location, text: string, shown = text): Fix {
  return { title: t('Change to `{0}`', shown), safe: false, edits: [{ ...at, text }] };
}

/**
 * Causes with the same code, start and reason become one finding that names every harness:
 * "dsh and Codex will EFFECT. REASON ADVICE".
 */
export interface Cause {
  readonly code: CauseCode;
  readonly at: Location;
  /** `error` where the harness drops the file or refuses to start. */
  readonly severity: Severity;
  /** Completes "dsh will …": "skip this skill". Without it, the message is the reason alone. */
  readonly effect?: string;
  /** Whole sentences that name no harness, so that harnesses can share them. */
  readonly reason: string;
  readonly advice?: string;
  /** The first is the file responsible, where that is another: the winner, the setting. */
  readonly related?: readonly Link[];
  /** Repairs that only the harness can know. Rules add those that follow from the text alone. */
  readonly fixes?: readonly Fix[];
}
