// One skill or command. Its YAML is strict, and a known field of the wrong type drops it.
import { perFile, type SourceFile } from '../../files/source-file';
import { msg, t } from '../../i18n';
import { replacing, type Cause } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import { garbling } from '../../model/unreadable';
import { scalarOf, stringOf } from '../../syntax/data';
import { isSkillFileName, skillDocument, type SkillDocument } from '../../syntax/skill';
import { quoted } from '../../syntax/yaml-write';
import { blockCauses, yamlCauses } from '../kit/diagnosis';
import { bodyFrom, type SkillReading } from '../kit/entries';
import { BOOLEAN, STRING, STRINGS, unless, type Shapes } from '../kit/shapes';
import { badFieldValue, missingField, skillAnchor, skips, warns } from '../kit/skill-causes';
import { fieldText } from '../kit/skill-text';

const NAME = /^[a-z\d][\w.: -]{0,63}$/i;
const LONGEST_DESCRIPTION = 1024;
const SUMMARY_LINES = 3;

export const STRING_OR_LIST = unless(STRINGS.fits, STRING);

const SHAPES: Shapes = {
  name: STRING,
  description: STRING,
  'argument-hint': unless((node) => scalarOf(node) === null, STRING),
  'allowed-tools': unless((node) => scalarOf(node) === null, STRING_OR_LIST),
  'user-invocable': BOOLEAN,
  'disable-model-invocation': BOOLEAN,
};

/** Why its frontmatter is refused: the block, else the YAML, else the types. */
export function headerCauses(skill: SkillDocument, shapes: Shapes): Cause[] {
  const block = blockCauses(skill);
  if (block.length > 0) return block.slice(0, 1);
  if (skill.yamlFaults.length > 0) return yamlCauses(skill);
  return Object.entries(shapes).flatMap(([name, shape]) => {
    const value = skill.field(name)?.value;
    if (!value || shape.fits(value)) return [];
    if (name === 'name' || name === 'description') return missingField(skill, name, skips());
    const typed = skill.file.text.slice(value.start, value.end);
    const isQuotable = name === 'argument-hint' && !typed.includes('\n');
    const fixes = isQuotable
      ? [replacing(t('Put the value in quotes'), skill.file.at(value), quoted(typed), true)]
      : [];
    return { ...badFieldValue(skill, name, shape.words(), skips()), fixes };
  });
}

/** The YAML that it parses lacks the last line break, and so does a block that ends there. */
export function headerText(skill: SkillDocument, name: string): MappedText | undefined {
  const node = skill.field(name)?.value;
  const value = stringOf(node);
  if (node?.kind !== 'scalar' || value === undefined) return undefined;
  const isLast = /^\r?\n$/.test(skill.file.text.slice(node.end, skill.frontmatter?.yaml.end));
  const isBlock = node.style === 'literal' || node.style === 'folded';
  return fieldText(skill, name, isLast && isBlock ? value.replace(/\n$/, '') : value);
}

export const readSkill = perFile((file): SkillReading => {
  const skill = skillDocument(file);
  const isCommand = !isSkillFileName(file.path);
  const isBare = isCommand && skill.frontmatter?.open.start !== 0;
  const faults = isBare ? [] : headerCauses(skill, SHAPES);
  if (faults.length > 0) return { rejections: faults };
  const body = (): MappedText => bodyOf(file, isBare);
  const written = isBare ? undefined : headerText(skill, 'description');
  const name = (isBare ? undefined : stringOf(skill.field('name')?.value)) ?? skill.placeName;
  const rejections = [
    ...(NAME.test(name) ? [] : [badName(skill)]),
    ...(written && written.length > LONGEST_DESCRIPTION ? [tooLong(skill, written)] : []),
  ];
  const standsIn = warns(msg('describe this skill by the first lines of its body'));
  return {
    name: MappedText.standingFor(name.replace(/ +/g, '-'), skillAnchor(skill)),
    description: written ?? summaryOf(body()),
    body,
    rejections,
    causes: [
      ...garbling(file),
      ...(written || isCommand ? [] : [missingField(skill, 'description', standsIn)]),
    ],
  };
});

function bodyOf(file: SourceFile, isBare: boolean): MappedText {
  const text = bodyFrom(file, isBare ? 0 : undefined).replace(/\r\n/g, '\n');
  return text.slice(text.length - text.text.trimStart().length);
}

function summaryOf(body: MappedText): MappedText {
  const lines: MappedText[] = [];
  for (const { 0: line, index } of body.text.matchAll(/^[ \t]*[^\s#].*/gm)) {
    if (lines.push(body.slice(index, index + line.length).trim()) === SUMMARY_LINES) break;
  }
  return MappedText.join(lines, ' ').slice(0, LONGEST_DESCRIPTION);
}

function badName(skill: SkillDocument): Cause {
  const reason = msg(
    'Its name must start with an ASCII letter or digit, go on with those, spaces or `_.:-`, and have at most 64 characters.',
  );
  return { code: 'name-format', at: skillAnchor(skill), ...skips(), reason };
}

function tooLong(skill: SkillDocument, description: MappedText): Cause {
  return {
    code: 'description-cut',
    at: description.locate(LONGEST_DESCRIPTION) ?? skillAnchor(skill),
    ...skips(),
    reason: msg(
      'Its description has {0} characters, and at most {1} are allowed.',
      description.length,
      LONGEST_DESCRIPTION,
    ),
    advice: msg('Shorten it.'),
  };
}
