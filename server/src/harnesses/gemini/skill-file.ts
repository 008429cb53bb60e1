// A skill's name and description: by YAML, and failing that by a reader of lines.
import type { Cause } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import { stringOf } from '../../syntax/data';
import { skillDocument, type SkillDocument } from '../../syntax/skill';
import { contentOfBytes, isUtf16, perFile, SourceFile } from '../../files/source-file';
import { t } from '../../i18n';
import * as causes from '../kit/skill-causes';
import { fieldText } from '../kit/skill-text';
import { encodingCause, isNotText } from '../../model/unreadable';

export interface SkillFile {
  /** Absent if the file is rejected. */
  readonly listed?: { readonly name: string; readonly description: MappedText };
  readonly causes: readonly Cause[];
  body(): MappedText;
}

interface Fields {
  name?: string;
  description?: string;
}

const KEY = /^([ \t]*)([\w-]+)[ \t]*:/;

export const skillFileOf = perFile((file): SkillFile => {
  if (!isUtf16(file.content)) return read(file);
  // What it decodes has no place in the text as it is held here, so it stands for the whole file.
  const source = file.firstLine();
  const whole = ({ text }: MappedText): MappedText => MappedText.standingFor(text, source);
  const decoded = read(new SourceFile(file.path, contentOfBytes(Buffer.from(fromUtf16(file)))));
  const { listed } = decoded;
  return {
    listed: listed && { ...listed, description: whole(listed.description) },
    causes: decoded.causes.map((cause) => ({ ...cause, at: source })),
    body: () => whole(decoded.body()),
  };
});

function fromUtf16(file: SourceFile): string {
  const bytes = file.bytes();
  const units = Buffer.from(bytes.subarray(2, bytes.length - (bytes.length % 2)));
  return (bytes[0] === 0xfe ? units.swap16() : units).toString('utf16le');
}

function read(file: SourceFile): SkillFile {
  const skill = skillDocument(file);
  const { frontmatter } = skill;
  const body = (): MappedText =>
    MappedText.of(file, { start: frontmatter?.bodyStart ?? 0, end: file.text.length }).trim();
  const rejected = (...found: Cause[]): SkillFile => ({ causes: found, body });
  const fault = frontmatter?.faults.find(({ kind }) => kind !== 'delimiter-space');
  if (!frontmatter && file.content.hasNul) return rejected(encodingCause(file, 'drops'));
  if (!frontmatter) return rejected(causes.noFrontmatter(skill, causes.skips()));
  const misplaced = fault ? [causes.badDelimiter(skill, fault, causes.skips())] : [];
  if (!frontmatter.close) return rejected(...misplaced);

  const fields =
    byYaml(skill) ?? byLines(file.text.slice(frontmatter.yaml.start, frontmatter.yaml.end));
  const { name, description } = fields;
  if (fault || name === undefined || description === undefined) {
    return rejected(...misplaced, ...absences(skill, fields));
  }
  const blank: causes.Outcome = {
    severity: 'warning',
    effect: t('list this skill with nothing in that field'),
  };
  return {
    listed: {
      name: name.replace(/[:\\/<>*?"|]/g, '-'),
      description: fieldText(skill, 'description', description),
    },
    causes: [
      ...(isNotText(file) ? [encodingCause(file, 'garbles')] : []),
      ...(name.trim() ? [] : [causes.missingField(skill, 'name', blank)]),
      ...(description.trim() ? [] : [causes.missingField(skill, 'description', blank)]),
    ],
    body,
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

/** A field that the author wrote but neither reader finds is a fault of syntax. */
function absences(skill: SkillDocument, fields: Fields): Cause[] {
  return (['name', 'description'] as const)
    .filter((name) => fields[name] === undefined)
    .map((name) => causes.unreadField(skill, name, causes.skips()));
}
