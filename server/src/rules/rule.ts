import type { Files } from '../files/files';
import type { SourceFile } from '../files/source-file';
import type { Message } from '../i18n';
import type { Cause, Fix, Severity } from '../model/cause';
import type { ProjectLimits, Report } from '../model/finding';
import type { Harness } from '../model/harness';
import type { Form } from '../model/kinds';
import type { Lookups } from '../model/lookups';
import type { Fate, Loss, Run } from '../model/run';
import type { Example } from './example';

/** All that a rule may know about one file. */
export interface RuleContext extends Lookups {
  readonly path: string;
  /** Absent if the file cannot be read. */
  readonly file?: SourceFile;
  /** Absent for a file that no harness or prompt reads. */
  readonly form?: Form;
  /** Set for a text file that is no agent file, and that this SKILL.md leads to. It has that skill's fates. */
  readonly bundledIn?: string;
  /** Set for a skill that no catalog lists, which is judged as if it were installed alone. */
  readonly isPublished: boolean;
  readonly files: Files;
  readonly root: string;
  readonly home: string;
  readonly limits: ProjectLimits;
  /** Those that apply. */
  readonly harnesses: readonly Harness[];
  /** Those of them that are not just assumed. */
  readonly inUse: readonly Harness[];
  /** Whether the config or the command line names the harnesses. */
  readonly areNamed: boolean;
  readonly fates: readonly Fate[];
  readonly losses: readonly Loss[];
  /** The runs that read it as config, or as an include. */
  readonly readers: readonly Run[];
  /** Those of the readers that render it as a prompt file, or as a part of one. */
  readonly renderers: readonly Run[];
  /** Says that something in the file could not be checked. */
  skip(reason: Message): void;
  /** Set where a change is judged: the file's text before it, empty for a new file. */
  readonly earlierText?: string;
  /** Ways to move the file's largest sections out of every request. They take work to find. */
  sectionMoves(): readonly Fix[];
  /** Where `preamble.yaml` is, or would be. */
  readonly configPath: string;
  /** Faults in `preamble.yaml`, if this is that file. */
  readonly configCauses: readonly Cause[];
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
  readonly example: Example;
  /** Set where the check reads every skill or folder, so that an editor can put it off while one types. */
  readonly readsProject?: boolean;
  /** Set where it also checks the text files that a skill leads to. Finding those reads the project. */
  readonly checksBundled?: boolean;
  /** Set where fewer than 9 in 10 of its findings were true. It runs once the config gives it a level. */
  readonly isOffByDefault?: boolean;
  /** Set where it names no loss, so that a terminal shows it after those that do. */
  readonly isAdvice?: boolean;
  /** Set where the place that it marks moves with the length of the text, as a cut does. */
  readonly marksNoText?: boolean;
  /** It names no fault, but offers to take up a file that nothing reads. An editor shows a hint. */
  readonly isOffer?: boolean;
  explain(): Explanation;
  check(context: RuleContext): Report[];
}
