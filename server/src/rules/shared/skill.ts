// What the rules about a skill's own text have in common.
import * as paths from '../../files/paths';
import { perFile } from '../../files/source-file';
import { because, joined, msg, t } from '../../i18n';
import { replacing, type Cause, type Fix } from '../../model/cause';
import type { Report } from '../../model/finding';
import type { MappedText } from '../../model/mapped-text';
import { idsOf, titlesOf, type Fate } from '../../model/run';
import { scalarText } from '../../model/scalar-text';
import { isNotText } from '../../model/unreadable';
import { stringOf, type ScalarNode } from '../../syntax/data';
import { isSkillFileName, KEBAB_CASE, skillDocument, type SkillDocument } from '../../syntax/skill';
import { asValue } from '../../syntax/yaml-write';
import type { RuleContext } from '../rule';
import { reportsOf } from './reports';

export const LONGEST_NAME = 64;

/** The outcome of a fault that no harness here minds. */
export const TOLERATED = { severity: 'warning' } as const;

export function skillFatesOf({ fates }: RuleContext): Fate[] {
  return fates.filter(({ part }) => part.kind === 'skill');
}

/** The file as a skill, if it is text and a harness that applies takes it for one, or would in another place. */
export function skillOf(context: RuleContext): SkillDocument | undefined {
  const { file } = context;
  const isSkill =
    skillFatesOf(context).length > 0 ||
    context.losses.some(({ cause }) => cause.code === 'location');
  return isSkill && file && !isNotText(file) ? skillDocument(file) : undefined;
}

/** `skillOf`, but not a slash command, which is listed like a skill and needs no fields. */
export function fullSkillOf(context: RuleContext): SkillDocument | undefined {
  const skill = skillOf(context);
  if (!skill?.frontmatter?.close) return undefined;
  const isFlat = (): boolean =>
    !!skill.field('name') && context.isSkillRoot(paths.dirname(context.path));
  return isSkillFileName(context.path) || isFlat() ? skill : undefined;
}

export function isValidName(name: string): boolean {
  return name.length <= LONGEST_NAME && KEBAB_CASE.test(name);
}

export interface Description {
  readonly node: ScalarNode;
  readonly text: MappedText;
}

export const descriptionOf = perFile((file): Description | undefined => {
  const node = skillDocument(file).field('description')?.value;
  if (node?.kind !== 'scalar' || !stringOf(node)?.trim()) return undefined;
  return { node, text: scalarText(file, node) };
});

/** Whether the model may pick the skill by its description: now, or once it lies where it is found. */
export function isInvocable(context: RuleContext, skill: SkillDocument): boolean {
  const flag = skill.field('disable-model-invocation')?.value;
  return !(flag?.kind === 'scalar' && /^(?:true|yes|on|1)$/i.test(flag.typed)) && !isOff(context);
}

/** Whether every harness that finds the skill has it switched off. */
export function isOff(context: RuleContext): boolean {
  const fates = skillFatesOf(context);
  return fates.length > 0 && fates.every(({ part }) => part.status === 'disabled');
}

/** The fates in which the model may pick the skill by its description. */
export function invocableFatesOf(context: RuleContext, skill: SkillDocument): Fate[] {
  if (!isInvocable(context, skill)) return [];
  return skillFatesOf(context).filter(({ part }) => part.status !== 'disabled');
}

/**
 * The harnesses' reports of one kind of fault, and a warning for each of `faults` that they all
 * tolerate: the skill works here, and vanishes for the first user of a stricter harness.
 */
export function strictReportsOf(
  context: RuleContext,
  code: Cause['code'],
  faults: readonly Cause[],
): Report[] {
  const reports = reportsOf(context.losses, code);
  const tolerated = faults.filter(
    ({ at }) => !reports.some((report) => report.at.start === at.start),
  );
  if (tolerated.length === 0) return reports;
  const fates = skillFatesOf(context);
  const listing = fates.filter(({ part }) => part.status !== 'dropped');
  const lead =
    listing.length > 0
      ? msg('Strict harnesses skip this skill, though it loads in {0}.', titlesOf(listing))
      : msg('Strict harnesses skip this skill.');
  const harnesses = idsOf(listing.length > 0 ? listing : fates);
  return [
    ...reports,
    ...tolerated.map(({ at, severity, reason, advice }) => {
      return { at, severity, harnesses, message: joined(because(lead, reason), advice) };
    }),
  ];
}

/** Gives the skill a valid name, in the quotes that the old one has. */
export function renameFix(skill: SkillDocument, name: string, safe = false): Fix[] {
  const node = skill.field('name')?.value;
  if (node?.kind !== 'scalar') return [];
  const quote = node.style === 'single' ? "'" : node.style === 'double' ? '"' : '';
  const text = quote ? quote + name + quote : asValue(name);
  return [replacing(t('Set `name` to `{0}`', name), skill.file.at(node), text, safe)];
}
