import * as paths from '../files/paths';
import { perFile, type SourceFile } from '../files/source-file';
import { fieldsOf, type Field } from './data';
import { frontmatterOf, type Frontmatter } from './frontmatter';
import { parseYaml } from './yaml';
import { readLeniently, type YamlFault } from './yaml-faults';

/** The facts of a skill file. What follows from them is each harness's to decide. */
export interface SkillDocument {
  readonly file: SourceFile;
  /** The name that its place gives it: its folder's, or the file's own for `<root>/x.md`. */
  readonly placeName: string;
  readonly frontmatter?: Frontmatter;
  /** Empty exactly when the `yaml` package reads the block as a map, or as nothing. */
  readonly yamlFaults: readonly YamlFault[];
  /** With faults, what the author meant: a value that is not YAML is read as plain text. */
  readonly fields: readonly Field[];
  /** Of a key that stands twice, the last. */
  field(name: string): Field | undefined;
}

export const KEBAB_CASE = /^[a-z0-9]+(?:-[a-z0-9]+)*$/;

/** In any letter case, but `commands/skill.md` is a command that is called `skill`. */
export function isSkillFileName(path: string): boolean {
  const name = paths.basename(path);
  if (name === 'SKILL.md' || name.toLowerCase() !== 'skill.md') return name === 'SKILL.md';
  return !/^(?:commands?|agents?|prompts|rules)$/.test(paths.basename(paths.dirname(path)));
}

export const skillDocument = perFile((file): SkillDocument => {
  const frontmatter = frontmatterOf(file);
  const { fields, faults } = frontmatter
    ? readBlock(file, frontmatter)
    : { fields: [], faults: [] };
  return {
    file,
    placeName: isSkillFileName(file.path)
      ? paths.basename(paths.dirname(file.path))
      : paths.basename(file.path).replace(/\.md$/, ''),
    frontmatter,
    yamlFaults: faults,
    fields,
    field: (name) => fields.findLast((field) => field.name === name),
  };
});

/** Whether a fault in the YAML may hide the field, or has garbled its value. */
export function isInDoubt(skill: SkillDocument, name: string): boolean {
  const isOneLineSlip = ({ kind, field }: YamlFault): boolean =>
    !!field &&
    ['colon', 'indicator', 'wide-colon', 'no-space'].includes(kind) &&
    !skill.file.text.slice(field.value.start, field.value.end).includes('\n');
  return skill.yamlFaults
    .filter((fault) => fault.kind !== 'duplicate-key' && !isOneLineSlip(fault))
    .some((fault) => !skill.field(name) || fault.field?.name === name);
}

function readBlock(file: SourceFile, { yaml }: Frontmatter): ReturnType<typeof readLeniently> {
  const strict = parseYaml(file.text, yaml);
  const isEmpty = !strict.root || (strict.root.kind === 'scalar' && strict.root.typed === '');
  if (strict.faults.length === 0 && (isEmpty || strict.root?.kind === 'map')) {
    return { fields: fieldsOf(strict.root), faults: [] };
  }
  return readLeniently(file.text, yaml, strict);
}
