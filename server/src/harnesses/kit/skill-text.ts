import { MappedText } from '../../model/mapped-text';
import { scalarText } from '../../model/scalar-text';
import type { SkillDocument } from '../../syntax/skill';

/** What a harness's own reader got for a field, mapped to where the field stands. */
export function fieldText(skill: SkillDocument, name: string, value: string): MappedText {
  const node = skill.field(name)?.value;
  if (!node) return new MappedText(value);
  const { start, end } = node;
  const plain = { kind: 'scalar', value, typed: value, style: 'plain', start, end } as const;
  return scalarText(skill.file, node.kind === 'scalar' ? node : plain, value);
}
