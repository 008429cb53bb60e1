// Whether Codex accepts a SKILL.md, and what it reads there.
import type { Cause } from '../../model/cause';
import type { MappedText } from '../../model/mapped-text';
import { valueAt, type DataNode } from '../../syntax/data';
import { isInDoubt, skillDocument, type SkillDocument } from '../../syntax/skill';
import type { YamlFault } from '../../syntax/yaml-faults';
import { perFile, type Range } from '../../files/source-file';
import { t } from '../../i18n';
import { countCodePoints } from '../kit/code-points';
import { firstUnprintable, readYaml } from '../kit/libyaml';
import * as causes from '../kit/skill-causes';
import { fieldText } from '../kit/skill-text';
import { encodingCause } from '../../model/unreadable';
import { isRepairable, misshapenField, repaired, textOf } from './skill-yaml';
import { onOneLine } from './white-space';

const NAME_LIMIT = 64;
const KNOWN_KEYS = new Set(['name', 'description', 'metadata', 'short-description']);

export type SkillReading =
  /** An empty name leaves it to the folder. */
  | { readonly name: MappedText; readonly description: MappedText; readonly faults?: undefined }
  | { readonly faults: readonly Cause[] };

export const readSkill = perFile((file): SkillReading => {
  if (!file.isUtf8) return { faults: [encodingCause(file, 'drops')] };
  const skill = skillDocument(file);
  const limit = causes.pastLimit(skill);
  if (limit) return { faults: [limit] };
  const found = blockOf(file.text);
  const faults = found && !file.hasBom ? [] : delimiterCauses(skill, found);
  // The block that was meant is judged too, so that mending one fault uncovers no other.
  const block = found ?? (skill.frontmatter?.close && skill.frontmatter.yaml);
  if (!block) return { faults };
  const root = rootOf(skill, block);
  if (!root) faults.push(...yamlCauses(skill, block));
  const field = (key: string): MappedText =>
    onOneLine(fieldText(skill, key, textOf(root ? valueAt(root, key) : skill.field(key)?.value)));
  const [name, description] = [field('name'), field('description')];
  if (countCodePoints(name.text) > NAME_LIMIT) {
    faults.push(causes.nameTooLong(skill, NAME_LIMIT, causes.skips()));
  }
  const isRead = root || (skill.yamlFaults.length > 0 && !isInDoubt(skill, 'description'));
  if (isRead && description.length === 0) {
    faults.push(causes.unreadField(skill, 'description', causes.skips()));
  }
  return faults.length > 0 ? { faults } : { name, description };
});

/** What lies between the first line and the next `---`. Both may have white space around them. */
function blockOf(text: string): Range | undefined {
  const start = /^[^\S\n]*---[^\S\n]*\n/.exec(text)?.[0].length;
  if (start === undefined) return undefined;
  const length = text.slice(start).search(/(?<![^\n])[^\S\n]*---[^\S\n]*(?:\n|$)/);
  return length < 0 ? undefined : { start, end: start + length };
}

function rootOf(skill: SkillDocument, block: Range): DataNode | undefined {
  const source = skill.file.text.slice(block.start, block.end);
  const fits = (root: DataNode | undefined): boolean =>
    root?.kind === 'map' && !misshapenField(root);
  const isParsedAlready =
    skill.yamlFaults.length === 0 &&
    skill.frontmatter?.yaml.end === block.end &&
    firstUnprintable(source) < 0;
  const first = isParsedAlready
    ? ({ kind: 'map', fields: skill.fields, ...block } as const)
    : readYaml(source)?.root;
  if (fits(first)) return first;
  const second = readYaml(repaired(source))?.root;
  return fits(second) ? second : undefined;
}

function delimiterCauses(skill: SkillDocument, block: Range | undefined): Cause[] {
  const outcome = causes.skips();
  const bom =
    skill.file.hasBom && skill.frontmatter ? [causes.bomBeforeFrontmatter(skill, outcome)] : [];
  const delimiters = (block ? [] : (skill.frontmatter?.faults ?? []))
    .filter(({ kind }) => kind !== 'delimiter-space')
    .map((fault) => causes.badDelimiter(skill, fault, outcome));
  const found = [...bom, ...delimiters];
  return found.length > 0 ? found : [causes.noFrontmatter(skill, outcome)];
}

function yamlCauses(skill: SkillDocument, block: Range): Cause[] {
  const outcome = causes.skips();
  const report = (fault: YamlFault): Cause => causes.badYaml(skill, fault, outcome);
  const source = skill.file.text.slice(block.start, block.end);
  const control = block.start + firstUnprintable(source);
  if (control >= block.start) {
    const [message, advice] = [t('It holds a control character.'), t('Remove it.')];
    return [report({ kind: 'syntax', start: control, end: control + 1, message, advice })];
  }
  const fatal = skill.yamlFaults.filter((fault) => !isForgiven(skill, fault));
  if (fatal.length > 0) return fatal.map(report);
  const misshapen = misshapenField(readYaml(repaired(source))?.root);
  if (misshapen === 'name' || misshapen === 'description') {
    return [causes.missingField(skill, misshapen, outcome)];
  }
  if (misshapen) {
    const expected =
      misshapen === 'metadata'
        ? t('a map of keys to values')
        : t('a map whose `short-description` is a string');
    return [causes.badFieldValue(skill, 'metadata', expected, outcome)];
  }
  const [first] = skill.yamlFaults;
  return [first ? report(first) : causes.missingField(skill, 'description', outcome)];
}

function isForgiven({ file }: SkillDocument, fault: YamlFault): boolean {
  if (fault.kind === 'duplicate-key')
    return !KNOWN_KEYS.has(file.text.slice(fault.start, fault.end));
  const value = fault.field?.value;
  const isInValue = fault.kind === 'colon' || fault.kind === 'indicator';
  return isInValue && !!value && isRepairable(file.text.slice(value.start, value.end));
}
