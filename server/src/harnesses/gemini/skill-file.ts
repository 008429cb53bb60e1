// A skill's name and description: by YAML, and failing that by a reader of lines.
import { contentOfBytes, isUtf16, perFile, SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import type { Cause } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import { garbling } from '../../model/unreadable';
import { stringOf } from '../../syntax/data';
import { skillDocument, type SkillDocument } from '../../syntax/skill';
import { blockCauses, REQUIRED_FIELDS, unreadCauses } from '../kit/diagnosis';
import { bodyFrom, type SkillReading } from '../kit/entries';
import { missingField, skillAnchor, warns } from '../kit/skill-causes';
import { fieldText } from '../kit/skill-text';
import { inSystemPrompt } from './system';

type Fields = Partial<Record<'name' | 'description', string>>;

const KEY = /^([ \t]*)([\w-]+)[ \t]*:/;

export const readSkill = perFile((file): SkillReading => {
  if (!isUtf16(file.content)) return read(file);
  // What it decodes has no place in the text as it is held here, so it stands for the whole file.
  const source = file.firstLine();
  const whole = (text?: MappedText): MappedText | undefined =>
    text && MappedText.standingFor(text.text, source);
  const placed = (causes: readonly Cause[] = []): Cause[] =>
    causes.map((cause) => ({ ...cause, at: source }));
  const decoded = read(new SourceFile(file.path, contentOfBytes(Buffer.from(fromUtf16(file)))));
  return {
    name: whole(decoded.name),
    description: whole(decoded.description),
    rejections: placed(decoded.rejections),
    causes: placed(decoded.causes),
    body: () => whole(decoded.body?.()) ?? MappedText.EMPTY,
  };
});

function fromUtf16(file: SourceFile): string {
  return new TextDecoder(file.bytes()[0] === 0xfe ? 'utf-16be' : 'utf-16le').decode(file.bytes());
}

function read(file: SourceFile): SkillReading {
  const skill = skillDocument(file);
  const { yaml, close } = skill.frontmatter ?? {};
  const misplaced = blockCauses(skill).slice(0, 1);
  if (!yaml || !close) return { rejections: misplaced };
  const fields = byYaml(skill) ?? byLines(file.text.slice(yaml.start, yaml.end));
  const rejections = [...misplaced, ...unreadCauses(skill, fields)];
  if (rejections.length > 0) return { rejections };
  const blank = warns(msg('list this skill with nothing in that field'));
  const blanks = REQUIRED_FIELDS.filter((key) => !fields[key]?.trim());
  const { name = '', description = '' } = fields;
  return {
    name: MappedText.standingFor(name.replace(/[:\\/<>*?"|]/g, '-'), skillAnchor(skill)),
    description: inSystemPrompt(fieldText(skill, 'description', description)),
    causes: [...garbling(file), ...blanks.map((key) => missingField(skill, key, blank))],
    body: () => bodyFrom(file).trim(),
  };
}

function byYaml(skill: SkillDocument): Fields | undefined {
  const name = stringOf(skill.field('name')?.value);
  const description = stringOf(skill.field('description')?.value);
  const hasOwnTag = skill.fields.some(({ value }) => value.tag?.startsWith('!'));
  const isRead = skill.yamlFaults.length === 0 && !hasOwnTag && !isDate(skill, 'description');
  return isRead && name !== undefined && description !== undefined
    ? { name, description }
    : undefined;
}

/** Its YAML has a type for dates. */
function isDate(skill: SkillDocument, name: string): boolean {
  const node = skill.field(name)?.value;
  return node?.kind === 'scalar' && node.style === 'plain' && /^\d{4}-\d\d-\d\d$/.test(node.typed);
}

/** Keys count in any case and at any depth, and the last wins. */
function byLines(yaml: string): Fields {
  const fields: Fields = {};
  let open: { indent: number; lines: string[] } | undefined;
  let description: string[] | undefined;
  for (const line of yaml.split(/\r?\n/)) {
    const [head, indent = '', written] = KEY.exec(line) ?? [];
    const key = written?.toLowerCase();
    const value = line.slice(head?.length).trim();
    if (key === 'name') fields.name = unquoted(value);
    if (key === 'description') {
      description = /^[>|][-+]?$/.test(value) ? [] : [value];
      open = { indent: indent.length, lines: description };
    } else if (key === 'name' || /^[ \t]*(?:#|$)/.test(line)) open = undefined;
    else if (open && key !== undefined && indent.length <= open.indent) open = undefined;
    else open?.lines.push(line.trim());
  }
  return { ...fields, description: description && unquoted(description.filter(Boolean).join(' ')) };
}

function unquoted(value: string): string {
  return /^(["'])[^]*\1$/.test(value) ? value.slice(1, -1) : value;
}
