// The faults of a skill that several harnesses trip on. They are worded and placed here, once,
// so that one cause gives one finding however many harnesses it affects.
import type { Location, Range } from '../../files/source-file';
import { because, ending, msg, type Message } from '../../i18n';
import { limitCause, type Cause, type CauseCode, type Outcome } from '../../model/cause';
import type { MappedText } from '../../model/mapped-text';
import { scalarOf } from '../../syntax/data';
import { hasLoneCarriageReturns, type DelimiterFault } from '../../syntax/frontmatter';
import { isInDoubt, type SkillDocument } from '../../syntax/skill';
import type { YamlFault } from '../../syntax/yaml-faults';
import { countCodePoints, unitsOf } from './code-points';

export interface DescriptionLimit {
  /** With the ellipsis, in UTF-16 units unless it says otherwise. */
  readonly size: number;
  readonly ellipsis: string;
  readonly inCodePoints?: boolean;
  /** For a harness that cuts at a word: where, given the most UTF-16 units that fit. */
  cutAt?(text: string, most: number): number;
}

export function skips(): Outcome {
  return { severity: 'error', effect: msg('skip this skill') };
}

export function warns(effect: Message): Outcome {
  return { severity: 'warning', effect };
}

export function ignoresFrontmatter(): Outcome {
  return warns(msg('ignore the name and description of this skill'));
}

export function listsBare(): Outcome {
  return warns(msg('list this skill without a description'));
}

/** Where a jump to the skill lands: its `name`, else its first line. */
export function skillAnchor(skill: SkillDocument): Location {
  return valueRange(skill, 'name') ?? skill.file.firstLine();
}

export function noFrontmatter(skill: SkillDocument, outcome: Outcome): Cause {
  const [reason, advice] = hasLoneCarriageReturns(skill.file)
    ? [msg('Its lines end in a lone carriage return (CR).'), msg('Save it with LF or CRLF.')]
    : [
        msg('It has no frontmatter.'),
        msg('Start the file with `---`, `name`, `description` and `---`.'),
      ];
  return cause('frontmatter', skill, skill.file.firstLine(), outcome, reason, advice);
}

export function bomBeforeFrontmatter(skill: SkillDocument, outcome: Outcome): Cause {
  const reason = msg('An invisible byte order mark (BOM) stands before the opening `---`.');
  const advice = msg('Save the file as UTF-8 without a BOM.');
  return cause('frontmatter', skill, skill.file.firstLine(), outcome, reason, advice);
}

export function badDelimiter(skill: SkillDocument, fault: DelimiterFault, outcome: Outcome): Cause {
  const at = (reason: Message, advice: Message): Cause =>
    cause('frontmatter', skill, fault, outcome, reason, advice);
  switch (fault.kind) {
    case 'blank-before':
      return at(msg('Blank lines or spaces stand before the opening `---`.'), msg('Remove them.'));
    case 'text-before':
      return at(
        msg('Text stands before the opening `---`.'),
        msg('Move it below the frontmatter.'),
      );
    case 'delimiter-space':
      return at(msg('The `---` has spaces after it.'), msg('Remove them.'));
    case 'unclosed':
      return at(msg('The frontmatter is never closed.'), msg('End it with a line of `---`.'));
  }
}

export function badYaml(skill: SkillDocument, fault: YamlFault, outcome: Outcome): Cause {
  if (fault.kind === 'limit') return limitCause(skill.file.at(fault), fault.message);
  const reason = because(msg('Its frontmatter is not valid YAML.'), fault.message);
  return cause('yaml', skill, fault, outcome, reason, fault.advice);
}

/** Set where the frontmatter is past one of Preamble's limits, so that no other reader should try. */
export function pastLimit(skill: SkillDocument): Cause | undefined {
  const fault = skill.yamlFaults.find(({ kind }) => kind === 'limit');
  return fault && badYaml(skill, fault, skips());
}

/** For a `name` or `description` that is absent, empty or not a string. */
export function missingField(
  skill: SkillDocument,
  name: 'name' | 'description',
  outcome: Outcome,
): Cause {
  const code = name === 'name' ? 'name-missing' : 'description-missing';
  const field = skill.field(name);
  const otherCase = skill.fields.find((other) => other.name.toLowerCase() === name);
  const advice =
    name === 'name'
      ? msg("Set it to the folder's name.")
      : msg('Say there when the model should use the skill.');
  if (!field && otherCase) {
    const reason = msg('Keys are case-sensitive, so `{0}` is not `{1}`.', otherCase.name, name);
    return cause(code, skill, otherCase.key, outcome, reason, msg('Write it in lower case.'));
  }
  if (!field) {
    const at = skill.frontmatter?.open ?? skill.file.firstLine();
    return cause(code, skill, at, outcome, msg('It has no `{0}`.', name), advice);
  }
  const value = scalarOf(field.value);
  const rest = skill.file.text.slice(field.key.end, skill.file.lineAt(field.key.end).end);
  if (value === null && /^:\s+#/.test(rest)) {
    const reason = msg('Its `{0}` is empty, as YAML takes all from `#` on for a comment.', name);
    return cause(code, skill, field.key, outcome, reason, msg('Put the value in quotes.'));
  }
  if (value === null || (typeof value === 'string' && value.trim() === '')) {
    return cause(code, skill, field.key, outcome, msg('Its `{0}` is empty.', name), advice);
  }
  const reason = msg('YAML does not read this `{0}` as a string.', name);
  return cause(code, skill, field.value, outcome, reason, msg('Put the value in quotes.'));
}

/** For a field that the harness's reader did not get, which a fault in its YAML may explain. */
export function unreadField(
  skill: SkillDocument,
  name: 'name' | 'description',
  outcome: Outcome,
): Cause {
  const fault =
    skill.yamlFaults.find(({ field, kind }) => field?.name === name || kind === 'limit') ??
    (isInDoubt(skill, name) ? skill.yamlFaults[0] : undefined);
  return fault ? badYaml(skill, fault, outcome) : missingField(skill, name, outcome);
}

export function nameNotKebab(skill: SkillDocument, outcome: Outcome): Cause {
  const reason = msg('`name` must be kebab-case (a-z and 0-9, joined by single hyphens).');
  return cause('name-format', skill, skillAnchor(skill), outcome, reason);
}

export function nameTooLong(skill: SkillDocument, limit: number, outcome: Outcome): Cause {
  const reason = msg('`name` is longer than {0} characters.', limit);
  return cause('name-format', skill, skillAnchor(skill), outcome, reason);
}

/** For a known field whose value the harness cannot use. `expected` completes "must be …". */
export function badFieldValue(
  skill: SkillDocument,
  name: string,
  expected: string,
  outcome: Outcome,
): Cause {
  const at = valueRange(skill, name) ?? skill.file.firstLine();
  return cause('field', skill, at, outcome, msg('`{0}` must be {1}.', name, expected));
}

/** `whole` is the description before the cut, of which `kept` UTF-16 units are sent. */
export function descriptionCut(
  skill: SkillDocument,
  whole: MappedText,
  kept: number,
  { size: limit, inCodePoints }: DescriptionLimit,
): Cause {
  const size = inCodePoints ? countCodePoints(whole.text) : whole.length;
  const past = inCodePoints ? unitsOf(whole.text, limit) : limit;
  return {
    code: 'description-cut',
    at: whole.locate(Math.min(past, whole.length - 1)) ?? skillAnchor(skill),
    severity: 'warning',
    effect: msg('cut this description'),
    reason: msg(
      'It has {0} characters and the limit is {1}, so the model gets nothing after "{2}".',
      size,
      limit,
      ending(whole.text.slice(0, kept)),
    ),
    advice: msg('Shorten it, or put what matters first.'),
  };
}

function valueRange(skill: SkillDocument, name: string): Location | undefined {
  const field = skill.field(name);
  return field && skill.file.at(field.value.end > field.value.start ? field.value : field.key);
}

function cause(
  code: CauseCode,
  { file }: SkillDocument,
  range: Range,
  outcome: Outcome,
  reason: Message,
  advice?: Message,
): Cause {
  return { code, at: file.at(range), ...outcome, reason, advice };
}
