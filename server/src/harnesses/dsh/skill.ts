// One skill's fate: dsh lists it, or drops it without a word.
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { msg, t } from '../../i18n';
import { isSent, type Part } from '../../model/assembly';
import { changeTo, type Cause } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import { switchAt, switchedOff } from '../../model/parts';
import { encodingCause, garbling } from '../../model/unreadable';
import { scalarOf, stringOf } from '../../syntax/data';
import { isInDoubt, KEBAB_CASE, skillDocument, type SkillDocument } from '../../syntax/skill';
import { vendorText } from '../kit/bodies';
import { bareCauses, blockCauses, missingCauses, yamlCauses } from '../kit/diagnosis';
import { bodyFrom, escaped, linkToField, skillEntry, type SkillReading } from '../kit/entries';
import { isFalse, isTrue } from '../kit/settings';
import { badFieldValue, nameNotKebab, skips } from '../kit/skill-causes';
import { fieldText } from '../kit/skill-text';
import { isReadableText } from './home';

const MODEL_OFF = 'disable-model-invocation';
const FLAGS = [MODEL_OFF, 'user-invocable'];

/** Keys that are rejected, each with the one to use. */
const FORMER_KEYS = {
  disableModelInvocation: MODEL_OFF,
  modelInvocable: MODEL_OFF,
  userInvocable: 'user-invocable',
};

/** The bundled root is read by plain Node, which keeps a BOM and accepts any bytes. */
function readSkill(file: SourceFile, isBundled: boolean): SkillReading {
  const skill = skillDocument(file);
  const textOf = (key: string): MappedText =>
    fieldText(skill, key, stringOf(skill.field(key)?.value) ?? '');
  const [given, description] = [textOf('name'), textOf('description').collapseWhitespace()];
  const name = given.length > 0 ? given : new MappedText(skill.placeName);
  const rejections = rejectionsOf(skill, isBundled);
  const causes = [...(file.isUtf8 ? [] : garbling(file)), ...bareCauses(skill, description.text)];
  return { name, description, rejections, causes, body: () => bodyOf(file, name.text) };
}

export function listedName(file: SourceFile, isBundled: boolean): string | undefined {
  const skill = skillDocument(file);
  if (rejectionsOf(skill, isBundled).length > 0) return undefined;
  return stringOf(skill.field('name')?.value) || skill.placeName;
}

function rejectionsOf(skill: SkillDocument, isBundled: boolean): Cause[] {
  const isRead = isReadableText(skill.file) || (isBundled && skill.frontmatter);
  if (!isRead) return [encodingCause(skill.file, 'drops')];
  const name = stringOf(skill.field('name')?.value);
  const block = blockCauses(skill, { passes: [], mindsBom: isBundled });
  if (!skill.frontmatter?.close) return block;
  const isBadName = name && !isInDoubt(skill, 'name') && !KEBAB_CASE.test(name);
  const isBadFlag = (flag: string): boolean =>
    !!skill.field(flag) && ![isTrue, isFalse].some((is) => is(flagOf(skill, flag)));
  return [
    ...block,
    ...yamlCauses(skill),
    ...missingCauses(skill),
    ...(isBadName ? [nameNotKebab(skill, skips())] : []),
    ...FLAGS.filter(isBadFlag).map((flag) =>
      badFieldValue(skill, flag, t('`true` or `false`'), skips()),
    ),
    ...formerKeys(skill),
  ];
}

function flagOf(skill: SkillDocument, name: string): string {
  return String(scalarOf(skill.field(name)?.value));
}

function formerKeys(skill: SkillDocument): Cause[] {
  return Object.entries(FORMER_KEYS).flatMap(([former, current]): Cause[] => {
    const field = skill.field(former);
    if (!field) return [];
    const at = skill.file.at(field.key);
    const isOpposite = former === 'modelInvocable';
    const advice = isOpposite
      ? msg('Use `{0}`, with the opposite value.', current)
      : msg('Write `{0}`.', current);
    const fixes = isOpposite || skill.field(current) ? [] : [changeTo(at, current)];
    const reason = msg('The key `{0}` is rejected.', former);
    return [{ code: 'field', at, ...skips(), reason, advice, fixes }];
  });
}

export function entryOf(file: SourceFile, isBundled: boolean, size: number): Part {
  const part = skillEntry(file, readSkill(file, isBundled), {
    limit: { size, ellipsis: '...' },
    line: (name, description) => ['- `', name, '`: ', escaped(description, /[&<>]/g)],
  });
  const skill = skillDocument(file);
  const isOff = isSent(part) && isTrue(flagOf(skill, MODEL_OFF));
  const link = isOff ? linkToField(skill, MODEL_OFF) : undefined;
  return switchedOff(part, switchAt(link, msg('`{0}` keeps it out of the catalog.', MODEL_OFF)));
}

export const RESOURCES_NOTE = { text: vendorText('how to find resources'), bytes: 134 };

/** What stands around the body of a loaded skill. */
export function framingOf(file: SourceFile, name: string): { prefix: string; suffix: string } {
  const lines = [
    `<skill_content name="${name}">`,
    '<skill_resources>',
    `Base directory for this skill: ${paths.dirname(file.path)}`,
    RESOURCES_NOTE.text,
    '</skill_resources>',
    '',
    '<skill_instructions>\n',
  ];
  return { prefix: lines.join('\n'), suffix: '\n</skill_instructions>\n</skill_content>' };
}

function bodyOf(file: SourceFile, name: string): MappedText {
  const { prefix, suffix } = framingOf(file, name);
  return MappedText.join([prefix, bodyFrom(file).trim(), suffix]);
}
