// Says why a harness's reader gets less from a skill than its author wrote.
import type { Cause } from '../../model/cause';
import { encodingCause, isNotText } from '../../model/unreadable';
import { stringOf } from '../../syntax/data';
import type { DelimiterFault } from '../../syntax/frontmatter';
import { isInDoubt, type SkillDocument } from '../../syntax/skill';
import type { YamlFaultKind } from '../../syntax/yaml-faults';
import {
  badDelimiter,
  badYaml,
  bomBeforeFrontmatter,
  listsBare,
  missingField,
  noFrontmatter,
  skips,
  unreadField,
} from './skill-causes';

export const REQUIRED_FIELDS = ['name', 'description'] as const;

/** Where a reader is more or less strict than most about the block of frontmatter. */
export interface Strictness {
  /** The faults that it gets past. By default, spaces after the dashes. */
  readonly passes?: readonly DelimiterFault['kind'][];
  readonly mindsBom?: boolean;
}

/** Why the block is not found; nothing if it is. */
export function blockCauses(
  skill: SkillDocument,
  { passes = ['delimiter-space'], mindsBom }: Strictness = {},
  outcome = skips(),
): Cause[] {
  const { file, frontmatter } = skill;
  if (!frontmatter) {
    return [isNotText(file) ? encodingCause(file, 'drops') : noFrontmatter(skill, outcome)];
  }
  const faults = frontmatter.faults.filter(({ kind }) => !passes.includes(kind));
  return [
    ...(mindsBom && file.hasBom ? [bomBeforeFrontmatter(skill, outcome)] : []),
    ...faults.map((fault) => badDelimiter(skill, fault, outcome)),
  ];
}

/** The faults in its YAML, but for those of the kinds that the reader gets past. */
export function yamlCauses(
  skill: SkillDocument,
  passes: readonly YamlFaultKind[] = [],
  outcome = skips(),
): Cause[] {
  const faults = skill.yamlFaults.filter(({ kind }) => !passes.includes(kind));
  return faults.map((fault) => badYaml(skill, fault, outcome));
}

/** The required fields that are not written as strings, where no fault in the YAML hides that. */
export function missingCauses(skill: SkillDocument, { mayBeEmpty = false } = {}): Cause[] {
  const isWritten = (value?: string): boolean => !!value || (mayBeEmpty && value === '');
  return REQUIRED_FIELDS.filter(
    (name) => !isWritten(stringOf(skill.field(name)?.value)) && !isInDoubt(skill, name),
  ).map((name) => missingField(skill, name, skips()));
}

/** The required fields that the harness's reader did not get as strings. */
export function unreadCauses(skill: SkillDocument, fields: Record<string, unknown>): Cause[] {
  const unread = REQUIRED_FIELDS.filter((name) => typeof fields[name] !== 'string');
  return unread.map((name) => unreadField(skill, name, skips()));
}

/** For a skill that is listed though its description is blank. */
export function bareCauses(skill: SkillDocument, description: string): Cause[] {
  return description.trim() ? [] : [missingField(skill, 'description', listsBare())];
}
