// From what a harness reads in a skill to its entry in the catalog.
import type { SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import type { Channel, Part } from '../../model/assembly';
import type { Cause, Link } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import { switchAt, type Switch } from '../../model/parts';
import type { Finder } from '../../model/source';
import { frontmatterOf } from '../../syntax/frontmatter';
import { skillDocument, type SkillDocument } from '../../syntax/skill';
import { unitsOf } from './code-points';
import { descriptionCut, skillAnchor, type DescriptionLimit } from './skill-causes';

/** What a harness's own reader makes of a skill. */
export interface SkillReading {
  /** Without a name, the skill goes by its place and its entry has no text. */
  readonly name?: MappedText;
  readonly description?: MappedText;
  body?(): MappedText;
  /** The faults for which it is dropped. */
  readonly rejections?: readonly Cause[];
  /** The faults with which it is listed. */
  readonly causes?: readonly Cause[];
}

export interface EntryForm extends Pick<Part, 'prefix' | 'suffix'> {
  /** Where there is a limit, the description must end the line. */
  line(name: MappedText, description: MappedText): (MappedText | string)[];
  readonly limit?: DescriptionLimit;
}

export function skillEntry(file: SourceFile, reading: SkillReading, form: EntryForm): Part {
  const skill = skillDocument(file);
  const { name, description: whole, body, rejections = [], causes = [] } = reading;
  const { line, limit, ...framing } = form;
  const kept = whole && limit && keptOf(whole.text, limit);
  const isCut = !!whole && !!limit && kept !== undefined;
  const description = isCut ? MappedText.join([whole.slice(0, kept), limit.ellipsis]) : whole;
  const text = MappedText.join(name ? line(name, description ?? MappedText.EMPTY) : []);
  const part: Part = {
    kind: 'skill',
    name: name?.text ?? skill.placeName,
    status: 'loaded',
    ...framing,
    text,
    source: skillAnchor(skill),
    causes,
    skill: body && { description, body },
  };
  if (rejections.length > 0) return { ...part, status: 'dropped', causes: rejections };
  if (!isCut) return part;
  return {
    ...part,
    status: 'truncated',
    cut: { at: text.length - limit.ellipsis.length, text: whole.slice(kept) },
    causes: [...causes, descriptionCut(skill, whole, kept, limit)],
  };
}

/** The UTF-16 units that are left of a description, unless it fits. */
function keptOf(
  text: string,
  { size, ellipsis, inCodePoints, cutAt }: DescriptionLimit,
): number | undefined {
  const units = (count: number): number => (inCodePoints ? unitsOf(text, count) : count);
  if (units(size) >= text.length) return undefined;
  const most = units(size - ellipsis.length);
  return cutAt?.(text, most) ?? most;
}

export function linkToField(skill: SkillDocument, name: string, label = name): Link | undefined {
  const key = skill.field(name)?.key;
  return key && { at: skill.file.at(key), label };
}

/** For a field of the frontmatter that keeps its file from the model. */
export function flagSwitch(skill: SkillDocument, flag: string | undefined): Switch | undefined {
  return flag ? switchAt(linkToField(skill, flag), msg('`{0}` is set.', flag)) : undefined;
}

/** For a finder whose files have the name that the reader gives them. */
export function namedBy(read: (file: SourceFile) => SkillReading): Finder['listedName'] {
  return (file) => {
    const { name, rejections = [] } = read(file);
    return rejections.length > 0 ? undefined : name?.text;
  };
}

/** The list, one entry a line. */
export function skillsChannel(parts: readonly Part[], open?: string, close?: string): Channel {
  return { id: 'skills', parts, separator: '\n', open, close };
}

/** All that follows an offset: by default, the frontmatter. */
export function bodyFrom(
  file: SourceFile,
  start = frontmatterOf(file)?.bodyStart ?? 0,
): MappedText {
  return MappedText.of(file, { start, end: file.text.length });
}

const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
};

/** All five of XML's own entities. */
export function asXml(text: MappedText): MappedText {
  return escaped(text, /[&<>"]/g).replace(/'/g, '&apos;');
}

/** Writes each match of a global pattern as an XML entity. */
export function escaped(text: MappedText, characters: RegExp): MappedText {
  return text.replace(characters, ([sign]) => ENTITIES[sign] ?? sign);
}
