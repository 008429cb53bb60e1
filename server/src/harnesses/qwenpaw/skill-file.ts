// What QwenPaw reads in a SKILL.md, with python-frontmatter.
import { perFile, type SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import type { Cause } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import { encodingCause, isNotText } from '../../model/unreadable';
import { fieldsOf, valueAt, type DataNode } from '../../syntax/data';
import { skillDocument, type SkillDocument } from '../../syntax/skill';
import { blockCauses, unreadCauses, yamlCauses } from '../kit/diagnosis';
import type { SkillReading } from '../kit/entries';
import { readYaml } from '../kit/libyaml';
import { isPlainString, pythonText, universalText } from '../kit/python';
import { noFrontmatter, pastLimit, skips } from '../kit/skill-causes';
import { fieldText } from '../kit/skill-text';
import { strip } from '../kit/white-space';

const DELIMITER = /(?<![^\n])-{3,}[^\S\n]*(?![^\n])/g;
/** The library passes the fields to a constructor that has parameters of these names. */
const TAKEN_KEYS = ['content', 'handler', 'self'];

/** Where its YAML ends and its body starts, in the stripped text. */
function split(file: SourceFile): { yaml: string; body: MappedText } | undefined {
  const whole = strip(universalText(file));
  const delimiters = whole.text.matchAll(DELIMITER);
  const [open, close] = delimiters;
  if (file.hasBom || open?.index !== 0 || !close) return undefined;
  const body = whole.slice(close.index + close[0].length);
  return { yaml: whole.text.slice(open[0].length, close.index), body };
}

/** Its ranges are not the file's. */
export const headerOf = perFile((file): { root?: DataNode } | undefined => {
  const yaml = file.isUtf8 ? split(file)?.yaml : undefined;
  return yaml === undefined ? undefined : readYaml(yaml);
});

export function bodyOf(file: SourceFile): MappedText {
  return strip(split(file)?.body ?? MappedText.EMPTY);
}

/** As the first release reads it, where the model opens the file itself. */
export const readSkill = perFile((file): SkillReading => {
  const skill = skillDocument(file);
  const [name, description] = ['name', 'description'].map(
    (key) => pythonText(valueAt(headerOf(file)?.root, key)) || undefined,
  );
  return {
    name: fieldText(skill, 'name', name ?? skill.placeName),
    description: fieldText(skill, 'description', description ?? ''),
    rejections: headerOf(file) ? unusable(skill, { name, description }) : whyUnread(skill),
    body: () => MappedText.of(file),
  };
});

/** The second looks for the block once more, line by line, before it checks the requirements. */
export const readStrictly = perFile((file): SkillReading => {
  const reading = { ...readSkill(file), body: () => bodyOf(file) };
  const hasBlock = /^[^\S\n]*---[^\S\n]*\n(?:[^]*?\n)??[^\S\n]*---[^\S\n]*(?![^\n])/.test(
    file.text,
  );
  if (hasBlock || reading.rejections?.length) return reading;
  return { ...reading, rejections: noBlock(skillDocument(file), ['delimiter-space']) };
});

function noBlock(skill: SkillDocument, passes: ('blank-before' | 'delimiter-space')[]): Cause[] {
  const causes = blockCauses(skill, { passes, mindsBom: true });
  return causes.length > 0 ? causes : [noFrontmatter(skill, skips())];
}

function whyUnread(skill: SkillDocument): Cause[] {
  const { file, frontmatter } = skill;
  if (isNotText(file) || !file.isUtf8) return [encodingCause(file, 'drops')];
  const effect = msg('show this skill in its list but never use it');
  if (!frontmatter) return [noFrontmatter(skill, { ...skips(), effect })];
  if (!split(file)) return noBlock(skill, ['blank-before', 'delimiter-space']);
  const limit = pastLimit(skill);
  const faults = limit ? [limit] : yamlCauses(skill, ['duplicate-key']);
  const reason = msg('Its frontmatter is not valid YAML for PyYAML.');
  const at = file.at(frontmatter.open);
  return faults.length > 0 ? faults : [{ code: 'yaml', at, ...skips(), reason }];
}

function unusable(skill: SkillDocument, values: Record<string, string | undefined>): Cause[] {
  const { file } = skill;
  const isString = (name: string): boolean => {
    const key = skill.field(name)?.key;
    const isPlain = !key || !`"'`.includes(file.text.charAt(key.start));
    return !isPlain || isPlainString(name);
  };
  const bad = fieldsOf(headerOf(file)?.root).find(
    ({ name }) => TAKEN_KEYS.includes(name) || !isString(name),
  );
  if (!bad) return unreadCauses(skill, values);
  const at = file.at(skill.field(bad.name)?.key ?? file.firstLine());
  const reason = msg('Its reader fails on a key `{0}`.', bad.name);
  return [{ code: 'field', at, ...skips(), reason, advice: msg('Rename the key.') }];
}
