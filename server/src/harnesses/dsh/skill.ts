// One skill's fate: dsh lists it, or drops it without a word.
import { changeTo, type Cause } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import { vendorPart, type Part } from '../../model/assembly';
import { scalarText } from '../../model/scalar-text';
import { scalarOf, stringOf } from '../../syntax/data';
import { isInDoubt, skillDocument, type SkillDocument } from '../../syntax/skill';
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { t } from '../../i18n';
import * as causes from '../kit/skill-causes';
import { encodingCause } from '../../model/unreadable';
import { isReadableText } from './text';

const NAME = /^[a-z0-9]+(?:-[a-z0-9]+)*$/;
const MODEL_OFF = 'disable-model-invocation';
const FLAGS = [MODEL_OFF, 'user-invocable'];
const ELLIPSIS = '...';
const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** Keys that are rejected, each with the one to use. */
const FORMER_KEYS = {
  disableModelInvocation: MODEL_OFF,
  modelInvocable: MODEL_OFF,
  userInvocable: 'user-invocable',
};

/** The bundled root is read by plain Node, which keeps a BOM and accepts any bytes. */
export function rejectionsOf(file: SourceFile, isBundled: boolean): Cause[] {
  if (!isBundled && !isReadableText(file)) return [encodingCause(file, 'drops')];
  const skill = skillDocument(file);
  const { frontmatter, yamlFaults } = skill;
  const skips = causes.skips();
  if (!frontmatter) {
    return [
      isReadableText(file) ? causes.noFrontmatter(skill, skips) : encodingCause(file, 'drops'),
    ];
  }
  const isUnclosed = !frontmatter.close;
  const found = [
    ...(isBundled && file.hasBom ? [causes.bomBeforeFrontmatter(skill, skips)] : []),
    ...frontmatter.faults.map((fault) => causes.badDelimiter(skill, fault, skips)),
    ...(isUnclosed ? [] : yamlFaults.map((fault) => causes.badYaml(skill, fault, skips))),
  ];
  if (isUnclosed) return found;
  for (const key of ['name', 'description'] as const) {
    if (stringOf(skill.field(key)?.value) || isInDoubt(skill, key)) continue;
    found.push(causes.missingField(skill, key, skips));
  }
  const name = nameOf(skill);
  if (name && !isInDoubt(skill, 'name') && !NAME.test(name))
    found.push(causes.nameNotKebab(skill, skips));
  for (const flag of FLAGS.filter(
    (each) => skill.field(each) && flagOf(skill, each) === undefined,
  )) {
    found.push(causes.badFieldValue(skill, flag, t('`true` or `false`'), skips));
  }
  return [...found, ...formerKeys(skill)];
}

export function nameOf(skill: SkillDocument): string | undefined {
  return stringOf(skill.field('name')?.value);
}

function flagOf(skill: SkillDocument, name: string): boolean | undefined {
  const value = String(scalarOf(skill.field(name)?.value));
  if (/^(?:true|yes|on|1)$/i.test(value)) return true;
  return /^(?:false|no|off|0)$/i.test(value) ? false : undefined;
}

function formerKeys(skill: SkillDocument): Cause[] {
  return Object.entries(FORMER_KEYS).flatMap(([former, current]): Cause[] => {
    const field = skill.field(former);
    if (!field) return [];
    const at = skill.file.at(field.key);
    const isOpposite = former === 'modelInvocable';
    const advice = isOpposite
      ? t('Use `{0}`, with the opposite value.', current)
      : t('Write `{0}`.', current);
    const fixes = isOpposite || skill.field(current) ? [] : [changeTo(at, current)];
    const reason = t('The key `{0}` is rejected.', former);
    return [{ code: 'field', at, ...causes.skips(), reason, advice, fixes }];
  });
}

export function entryOf(file: SourceFile, isBundled: boolean, limit: number): Part {
  const skill = skillDocument(file);
  const name = nameOf(skill) || skill.placeName;
  const whole = textOf(skill, 'description').collapseWhitespace();
  const isCut = whole.length > limit;
  const kept = isCut ? whole.slice(0, limit - ELLIPSIS.length) : whole;
  const description = MappedText.join([kept, isCut ? ELLIPSIS : '']);
  const escaped = description.replace(/[&<>]/g, ([sign]) => ESCAPES[sign] ?? sign);
  const nameText = textOf(skill, 'name');
  const text = MappedText.join(['- `', nameText.length > 0 ? nameText : name, '`: ', escaped]);
  const part: Part = {
    kind: 'skill',
    name,
    status: 'loaded',
    text,
    source: causes.skillAnchor(skill),
    skill: { description, body: () => bodyOf(skill, name) },
  };
  const rejections = rejectionsOf(file, isBundled);
  if (rejections.length > 0) return { ...part, status: 'dropped', causes: rejections };
  const modelOff = skill.field(MODEL_OFF);
  if (modelOff && flagOf(skill, MODEL_OFF)) {
    const reason = t('`{0}` keeps it out of the catalog.', MODEL_OFF);
    const decidedBy = { at: file.at(modelOff.key), label: MODEL_OFF };
    return { ...part, status: 'disabled', reason, decidedBy };
  }
  const flaws = file.isUtf8 ? [] : [encodingCause(file, 'garbles')];
  if (whole.length === 0) {
    flaws.push(causes.missingField(skill, 'description', causes.listsBare()));
  }
  if (!isCut) return { ...part, causes: flaws };
  return {
    ...part,
    status: 'truncated',
    cut: { at: text.length - ELLIPSIS.length, text: whole.slice(kept.length) },
    causes: [...flaws, causes.descriptionCut(skill, { whole, kept: kept.length, limit })],
  };
}

function textOf(skill: SkillDocument, name: string): MappedText {
  const node = skill.field(name)?.value;
  return node?.kind === 'scalar' && stringOf(node)
    ? scalarText(skill.file, node)
    : MappedText.EMPTY;
}

function bodyOf({ file, frontmatter }: SkillDocument, name: string): MappedText {
  const body = MappedText.of(file, { start: frontmatter?.bodyStart ?? 0, end: file.text.length });
  const lines = [
    `<skill_content name="${name}">`,
    '<skill_resources>',
    `Base directory for this skill: ${paths.dirname(file.path)}`,
    vendorPart('how to find resources').text,
    '</skill_resources>',
    '',
    '<skill_instructions>',
    body.trim(),
    '</skill_instructions>',
    '</skill_content>',
  ];
  return MappedText.join(lines, '\n');
}
