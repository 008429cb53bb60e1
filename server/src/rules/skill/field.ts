import { HARNESSES } from '../../harnesses';
import { countCodePoints } from '../../harnesses/kit/code-points';
import { excerpt, joined, msg, t } from '../../i18n';
import { didYouMeanAny } from '../../model/candidates';
import { changeTo } from '../../model/cause';
import type { Report } from '../../model/finding';
import type { SkillField } from '../../model/harness';
import { idsOf, titlesOf } from '../../model/run';
import { stringOf, type Field } from '../../syntax/data';
import { nearest } from '../../syntax/nearest';
import { isSkillFileName, type SkillDocument } from '../../syntax/skill';
import { inFile, TIDES, TIDES_DESCRIPTION, TIDES_NAME, withFields } from '../example';
import type { Rule, RuleContext } from '../rule';
import { reportsOf, withFixes } from '../shared/reports';
import { skillFatesOf, skillOf } from '../shared/skill';

const KNOWN = new Set(HARNESSES.flatMap(({ skillFields }) => skillFields.map(({ name }) => name)));
const BOOLEAN = /^(?:true|false|yes|no|on|off|1|0)$/i;
/** Shorter names have honest neighbours: `path`, `models`, `agents`. */
const SHORTEST_MISSPELT = 10;
const LONGEST_COMPATIBILITY = 500;

export const skillField: Rule = {
  id: 'skill/field',
  severities: ['error', 'warning', 'info'],
  example: inFile(
    TIDES,
    withFields(TIDES_NAME, TIDES_DESCRIPTION, 'user_invocable: false'),
    withFields(TIDES_NAME, TIDES_DESCRIPTION, 'user-invocable: false'),
  ),
  explain: () => ({
    what: t('A known field of a skill has a bad value, or a key is a near miss of a known field.'),
    why: t(
      'The setting has no effect, or the harness drops the skill. Other unknown keys are normal.',
    ),
    fix: t('Use the right spelling.'),
  }),
  check(context) {
    const reports = reportsOf(context.losses, 'field');
    const skill = skillOf(context);
    if (!skill) return reports;
    for (const field of skill.fields) {
      const own =
        nearMiss(context, skill, field) ??
        badValue(context, skill, field) ??
        againstSpecification(skill, field);
      if (!own) continue;
      const loss = reports.find(
        ({ at }) => field.key.start <= at.start && at.start < field.value.end,
      );
      if (!loss) reports.push(own);
      else if (!loss.fixes?.length)
        reports[reports.indexOf(loss)] = withFixes(loss, own.fixes ?? []);
    }
    return reports;
  },
};

function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[-_ ]/g, '');
}

function nearMiss(context: RuleContext, skill: SkillDocument, field: Field): Report | undefined {
  if (KNOWN.has(field.name)) return undefined;
  const letters = lettersOf(field.name);
  // Two harnesses spell one field differently, and one that applies knows best.
  const inUse = context.harnesses.flatMap(({ skillFields }) => skillFields.map(({ name }) => name));
  const meant = [...new Set([...inUse, ...KNOWN])].find((name) => {
    const known = lettersOf(name);
    const slips = known.length < SHORTEST_MISSPELT ? 0 : known.length < 16 ? 1 : 2;
    return known === letters || (slips > 0 && nearest(letters, [known], slips) !== undefined);
  });
  // `Name` and `Description` are the business of the rules about missing fields.
  if (!meant || skill.field(meant) || /^(?:name|description)$/i.test(field.name)) return undefined;
  const at = skill.file.at(field.key);
  const { advice, fixes } = didYouMeanAny(at, [meant]);
  const message = joined(msg('No harness reads `{0}`.', excerpt(field.name)), advice);
  return { at, severity: 'warning', message, harnesses: idsOf(skillFatesOf(context)), fixes };
}

function badValue(context: RuleContext, skill: SkillDocument, field: Field): Report | undefined {
  const { name, value } = field;
  const typed = value.kind === 'scalar' ? value.typed : undefined;
  const allowedBy = ({ type, values }: SkillField): readonly string[] | undefined => {
    if (type === 'boolean') return BOOLEAN.test(typed ?? '') ? undefined : ['true', 'false'];
    return values?.includes(typed?.toLowerCase() ?? '') ? undefined : values;
  };
  const refusing = context.harnesses.flatMap((harness) => {
    const known = harness.skillFields.find((each) => each.name === name);
    const allowed = known && typed !== '' ? allowedBy(known) : undefined;
    const fate = allowed && skillFatesOf(context).find((each) => each.harness === harness);
    return fate ? [{ ...fate, allowed }] : [];
  });
  const allowed = refusing[0]?.allowed;
  if (!allowed) return undefined;
  const at = skill.file.at(value);
  const meant = nearest(typed ?? '', allowed);
  return {
    at,
    severity: 'warning',
    message: joined(
      msg('{0} will ignore this value of `{1}`.', titlesOf(refusing), name),
      msg('Use one of: {0}.', allowed.join(', ')),
    ),
    harnesses: idsOf(refusing),
    fixes: meant ? [changeTo(at, meant)] : [],
  };
}

/** No modelled harness minds, but the specification's own validator does. */
function againstSpecification({ file }: SkillDocument, { name, value }: Field): Report | undefined {
  const length = name === 'compatibility' ? countCodePoints(stringOf(value) ?? '') : 0;
  const message =
    name === 'compatibility' && (length < 1 || length > LONGEST_COMPATIBILITY)
      ? msg(
          'The validator of the Agent Skills specification will reject this value. Write a string of 1 to {0} characters.',
          LONGEST_COMPATIBILITY,
        )
      : name === 'allowed-tools' && value.kind !== 'scalar'
        ? msg(
            'The validator of the Agent Skills specification will reject this value. Write one string, with spaces between the tools.',
          )
        : undefined;
  return message && isSkillFileName(file.path)
    ? { at: file.at(value), severity: 'info', message, harnesses: [] }
    : undefined;
}
