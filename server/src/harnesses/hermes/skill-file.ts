// What Hermes lists for a SKILL.md. It rejects none: at worst the folder's name stands alone.
import { perFile } from '../../files/source-file';
import { msg, t } from '../../i18n';
import { replacing, type Cause } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import { encodingCause } from '../../model/unreadable';
import { valueAt } from '../../syntax/data';
import { skillDocument, type SkillDocument } from '../../syntax/skill';
import { blockCauses, yamlCauses } from '../kit/diagnosis';
import type { SkillReading } from '../kit/entries';
import { printed, pythonText, universalText } from '../kit/python';
import {
  ignoresFrontmatter,
  listsBare,
  noFrontmatter,
  unreadField,
  warns,
} from '../kit/skill-causes';
import { fieldText } from '../kit/skill-text';
import { strip } from '../kit/white-space';
import { fieldsIn, type Fields } from './skill-fields';

export const readSkill = perFile((file): SkillReading => {
  const skill = skillDocument(file);
  const fields = fieldsIn(file);
  const given = valueAt(fields.root, 'name');
  const name = given ? fieldText(skill, 'name', printed(given)) : new MappedText(skill.placeName);
  const description = descriptionOf(skill);
  const causes = fields.root ? faultsOf(skill, fields, description.text) : whyIgnored(skill);
  return { name, description, causes, body: () => universalText(file) };
});

/** Without the quotes at either end, paired or not. */
export function descriptionOf(skill: SkillDocument): MappedText {
  const value = pythonText(valueAt(fieldsIn(skill.file).root, 'description'));
  const whole = strip(fieldText(skill, 'description', value));
  let end = whole.length;
  while (end > 0 && `'"`.includes(whole.text.charAt(end - 1))) end--;
  return whole.slice(whole.text.search(/[^'"]|$/), end);
}

function faultsOf(skill: SkillDocument, { isLineByLine }: Fields, description: string): Cause[] {
  if (description === '') return [unreadField(skill, 'description', listsBare())];
  const meant = pythonText(skill.field('description')?.value).trim();
  if (!isLineByLine || meant.length <= description.length + 2) return [];
  return yamlCauses(skill, [], warns(msg('read only the first line of this description')));
}

function whyIgnored(skill: SkillDocument): Cause[] {
  const { file, frontmatter } = skill;
  const outcome = ignoresFrontmatter();
  if (!file.isUtf8) return [{ ...encodingCause(file, 'garbles'), ...outcome }];
  if (!frontmatter) return [noFrontmatter(skill, listsBare())];
  const faults = blockCauses(skill, {}, outcome);
  if (faults.length > 0) return faults;
  const end = file.at({ start: file.text.length, end: file.text.length });
  const fix = replacing(t('Add a line break'), end, file.eol, true);
  const at = file.at(frontmatter.close ?? end);
  const reason = msg('The closing `---` has no line break after it.');
  return [{ code: 'frontmatter', at, ...outcome, reason, advice: msg('Add one.'), fixes: [fix] }];
}
