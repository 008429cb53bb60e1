// What Hermes lists for a SKILL.md. It rejects none: at worst the folder's name stands alone.
import type { Cause } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import { valueAt } from '../../syntax/data';
import { skillDocument, type SkillDocument } from '../../syntax/skill';
import { perFile } from '../../files/source-file';
import { t } from '../../i18n';
import { unitsOf } from '../kit/code-points';
import { strip } from '../kit/python';
import * as causes from '../kit/skill-causes';
import { fieldText } from '../kit/skill-text';
import { encodingCause } from '../../model/unreadable';
import { fieldsIn, printed, type Fields } from './skill-fields';

const DESCRIPTION_LIMIT = 60;
export const ELLIPSIS = '...';

export interface SkillReading {
  readonly name: MappedText;
  readonly description: MappedText;
  /** The end of a description that is cut. */
  readonly lost?: MappedText;
  readonly causes: readonly Cause[];
}

export const readSkill = perFile((file): SkillReading => {
  const skill = skillDocument(file);
  const fields = fieldsIn(file);
  const given = printed(valueAt(fields.root, 'name'));
  const name = given ? fieldText(skill, 'name', given) : new MappedText(skill.placeName);
  const whole = descriptionOf(skill);
  const faults = faultsOf(skill, fields, whole.text);
  if (unitsOf(whole.text, DESCRIPTION_LIMIT) === whole.length) {
    return { name, description: whole, causes: faults };
  }
  const kept = unitsOf(whole.text, DESCRIPTION_LIMIT - ELLIPSIS.length);
  return {
    name,
    description: MappedText.join([whole.slice(0, kept), ELLIPSIS]),
    lost: whole.slice(kept),
    causes: [
      causes.descriptionCut(skill, { whole, kept, limit: DESCRIPTION_LIMIT }, 'code-points'),
      ...faults,
    ],
  };
});

/** Without the quotes at either end, paired or not. */
export function descriptionOf(skill: SkillDocument): MappedText {
  const value = printed(valueAt(fieldsIn(skill.file).root, 'description'));
  const whole = strip(fieldText(skill, 'description', value));
  let end = whole.length;
  while (end > 0 && `'"`.includes(whole.text.charAt(end - 1))) end--;
  return whole.slice(whole.text.search(/[^'"]|$/), end);
}

function faultsOf(
  skill: SkillDocument,
  { root, isLineByLine }: Fields,
  description: string,
): Cause[] {
  if (!root) return whyIgnored(skill);
  if (description === '') return [causes.unreadField(skill, 'description', causes.listsBare())];
  const meant = printed(skill.field('description')?.value).trim();
  if (!isLineByLine || meant.length <= description.length + 2) return [];
  const outcome = {
    severity: 'warning',
    effect: t('read only the first line of this description'),
  } as const;
  return skill.yamlFaults.map((fault) => causes.badYaml(skill, fault, outcome));
}

function whyIgnored(skill: SkillDocument): Cause[] {
  const { file, frontmatter } = skill;
  const outcome = causes.ignoresFrontmatter();
  if (!file.isUtf8) return [{ ...encodingCause(file, 'garbles'), ...outcome }];
  if (!frontmatter) return [causes.noFrontmatter(skill, causes.listsBare())];
  const faults = frontmatter.faults.filter(({ kind }) => kind !== 'delimiter-space');
  if (faults.length > 0) return faults.map((fault) => causes.badDelimiter(skill, fault, outcome));
  const end = file.at({ start: file.text.length, end: file.text.length });
  const fix = { title: t('Add a line break'), safe: true, edits: [{ ...end, text: file.eol }] };
  const at = file.at(frontmatter.close ?? end);
  const reason = t('The closing `---` has no line break after it.');
  return [{ code: 'frontmatter', at, ...outcome, reason, advice: t('Add one.'), fixes: [fix] }];
}
