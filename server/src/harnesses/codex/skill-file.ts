// Whether Codex accepts a SKILL.md, and what it reads there.
import { perFile, type Range } from '../../files/source-file';
import { msg, t } from '../../i18n';
import type { Cause } from '../../model/cause';
import type { MappedText } from '../../model/mapped-text';
import { encodingCause } from '../../model/unreadable';
import { valueAt, type DataNode } from '../../syntax/data';
import { isInDoubt, skillDocument, type SkillDocument } from '../../syntax/skill';
import type { YamlFault } from '../../syntax/yaml-faults';
import { countCodePoints } from '../kit/code-points';
import { blockCauses } from '../kit/diagnosis';
import type { SkillReading } from '../kit/entries';
import { firstUnprintable, readYaml } from '../kit/libyaml';
import {
  badFieldValue,
  badYaml,
  missingField,
  nameTooLong,
  noFrontmatter,
  pastLimit,
  skips,
  unreadField,
} from '../kit/skill-causes';
import { fieldText } from '../kit/skill-text';
import { onOneLine } from '../kit/white-space';
import { isRepairable, misshapenField, repaired, textOf } from './skill-yaml';

const NAME_LIMIT = 64;
const KNOWN_KEYS = new Set(['name', 'description', 'metadata', 'short-description']);

/** An empty name leaves it to the folder. */
export const readSkill = perFile((file): SkillReading => {
  if (!file.isUtf8) return { rejections: [encodingCause(file, 'drops')] };
  const skill = skillDocument(file);
  const limit = pastLimit(skill);
  if (limit) return { rejections: [limit] };
  const found = blockOf(file.text);
  const faults = found && !file.hasBom ? [] : delimiterCauses(skill, found);
  // The block that was meant is judged too, so that mending one fault uncovers no other.
  const block = found ?? (skill.frontmatter?.close && skill.frontmatter.yaml);
  if (!block) return { rejections: faults };
  const root = rootOf(skill, block);
  if (!root) faults.push(...whyUnparsed(skill, block));
  const field = (key: string): MappedText =>
    onOneLine(fieldText(skill, key, textOf(root ? valueAt(root, key) : skill.field(key)?.value)));
  const [name, description] = [field('name'), field('description')];
  if (countCodePoints(name.text) > NAME_LIMIT) {
    faults.push(nameTooLong(skill, NAME_LIMIT, skips()));
  }
  const isRead = root || (skill.yamlFaults.length > 0 && !isInDoubt(skill, 'description'));
  if (isRead && description.length === 0) {
    faults.push(unreadField(skill, 'description', skips()));
  }
  return faults.length > 0 ? { rejections: faults } : { name, description };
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
  const passes = block && skill.frontmatter?.faults.map(({ kind }) => kind);
  const found = blockCauses(skill, { passes, mindsBom: true });
  return found.length > 0 ? found : [noFrontmatter(skill, skips())];
}

function whyUnparsed(skill: SkillDocument, block: Range): Cause[] {
  const outcome = skips();
  const report = (fault: YamlFault): Cause => badYaml(skill, fault, outcome);
  const source = skill.file.text.slice(block.start, block.end);
  const control = block.start + firstUnprintable(source);
  if (control >= block.start) {
    const [message, advice] = [msg('It holds a control character.'), msg('Remove it.')];
    return [report({ kind: 'syntax', start: control, end: control + 1, message, advice })];
  }
  const fatal = skill.yamlFaults.filter((fault) => !isForgiven(skill, fault));
  if (fatal.length > 0) return fatal.map(report);
  const misshapen = misshapenField(readYaml(repaired(source))?.root);
  if (misshapen === 'name' || misshapen === 'description') {
    return [missingField(skill, misshapen, outcome)];
  }
  if (misshapen) {
    const expected =
      misshapen === 'metadata'
        ? t('a map of keys to values')
        : t('a map whose `short-description` is a string');
    return [badFieldValue(skill, 'metadata', expected, outcome)];
  }
  const [first] = skill.yamlFaults;
  return [first ? report(first) : missingField(skill, 'description', outcome)];
}

function isForgiven({ file }: SkillDocument, fault: YamlFault): boolean {
  if (fault.kind === 'duplicate-key')
    return !KNOWN_KEYS.has(file.text.slice(fault.start, fault.end));
  const value = fault.field?.value;
  const isInValue = fault.kind === 'colon' || fault.kind === 'indicator';
  return isInValue && !!value && isRepairable(file.text.slice(value.start, value.end));
}
