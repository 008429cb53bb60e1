// Frontmatter by YAML, and failing that by a reader of lines.
import { perFile, type SourceFile } from '../../files/source-file';
import type { Cause } from '../../model/cause';
import type { MappedText } from '../../model/mapped-text';
import { toPlain } from '../../syntax/data';
import { skillDocument } from '../../syntax/skill';
import { blockCauses, REQUIRED_FIELDS } from '../kit/diagnosis';
import { bodyFrom, type SkillReading } from '../kit/entries';
import { skips, unreadField } from '../kit/skill-causes';
import { fieldText } from '../kit/skill-text';

type Fields = Readonly<Record<string, unknown>>;

/** Nothing without a block that it accepts. */
export const fieldsOf = perFile((file): Fields | undefined => {
  const skill = skillDocument(file);
  const { yaml, faults } = skill.frontmatter ?? {};
  if (!yaml || faults?.length !== 0 || yaml.end === yaml.start) return undefined;
  const source = file.text.slice(yaml.start, yaml.end);
  if (skill.yamlFaults.length > 0) return byLines(source);
  return Object.fromEntries(skill.fields.map(({ name, value }) => [name, toPlain(value)]));
});

function byLines(source: string): Fields {
  const pairs = [
    ...source.matchAll(/^(?!\s*#| {2}- )([^:\r\n]*):[ \t]*(\S.*|(?:\r?\n {2}- .*)+)/gm),
  ];
  return Object.fromEntries(
    pairs.map(([, key = '', value = '']) => [
      key.trim(),
      /^\s/.test(value)
        ? value
            .split(/\n {2}- /)
            .slice(1)
            .map((item) => scalarOf(item.trim()))
        : scalarOf(value.trim()),
    ]),
  );
}

function scalarOf(text: string): unknown {
  if (/^(?:true|false|null)$/.test(text)) return JSON.parse(text);
  if (/^".*"$/.test(text)) return text.slice(1, -1).replace(/\\(["\\])/g, '$1');
  return Number.isFinite(Number(text)) ? Number(text) : text;
}

export function textOf(file: SourceFile, name: string): MappedText {
  return fieldText(skillDocument(file), name, String(fieldsOf(file)?.[name] ?? ''));
}

export function bodyOf(file: SourceFile): MappedText {
  return bodyFrom(file, fieldsOf(file) ? undefined : 0).replace(/\r\n?/g, '\n');
}

/** A skill or subagent. `check` gives its further faults, once it has both required fields. */
export function readingOf(file: SourceFile, check: (fields: Fields) => Cause[]): SkillReading {
  const skill = skillDocument(file);
  const fields = fieldsOf(file);
  const block = fields ? [] : blockCauses(skill, { passes: [] }).slice(0, 1);
  const missing = REQUIRED_FIELDS.filter((name) => !textOf(file, name).text.trim()).map((name) =>
    unreadField(skill, name, skips()),
  );
  if (!fields || missing.length > 0) return { rejections: block.length > 0 ? block : missing };
  const [name, description] = REQUIRED_FIELDS.map((key) => textOf(file, key));
  return { name, description, body: () => bodyOf(file).trim(), rejections: check(fields) };
}
