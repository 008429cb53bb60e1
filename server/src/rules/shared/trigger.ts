import { perFile, type SourceFile } from '../../files/source-file';
import type { Assembler, Harness } from '../../model/harness';
import type { Fate } from '../../model/run';
import { stringOf } from '../../syntax/data';
import { findTrigger, type Trigger } from '../../syntax/triggers';
import type { RuleContext } from '../rule';
import {
  descriptionOf,
  fullSkillOf,
  invocableFatesOf,
  isInvocable,
  type Description,
} from './skill';

/** A field that some harnesses list after the description. */
const TRIGGER_FIELD = 'when_to_use';

export interface TriggerFacts extends Description {
  readonly file: SourceFile;
  readonly trigger: Trigger;
  /** Those in which the description alone must say when. */
  readonly fates: readonly Fate[];
  /** The harnesses in use in which a late trigger was seen to fail. */
  readonly strict: readonly Harness[];
}

const triggerIn = perFile((file) => findTrigger(descriptionOf(file)?.text.text ?? ''));

export function triggerFactsOf(context: RuleContext): TriggerFacts | undefined {
  const skill = fullSkillOf(context);
  const description = skill && descriptionOf(skill.file);
  if (!skill || !description) return undefined;
  const hasField = !!stringOf(skill.field(TRIGGER_FIELD)?.value)?.trim();
  const readsField = ({ skillFields }: Harness): boolean =>
    skillFields.some(({ name }) => name === TRIGGER_FIELD);
  const told: Assembler[] = hasField ? context.harnesses.filter(readsField) : [];
  const invocable = invocableFatesOf(context, skill);
  const fates = invocable.filter(({ harness }) => !told.includes(harness));
  if (!isInvocable(context, skill) || (fates.length === 0 && invocable.length > 0))
    return undefined;
  const strict = context.inUse.filter(
    (harness) =>
      harness.needsTriggerFirst &&
      (invocable.length === 0 || fates.some((fate) => fate.harness === harness)),
  );
  return { ...description, file: skill.file, trigger: triggerIn(skill.file), fates, strict };
}
