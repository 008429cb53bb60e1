// One skill or command on its own: its name, its line in the list, and what is wrong with it.
import type { Cause } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import type { Part } from '../../model/assembly';
import { isSkillFileName, skillDocument, type SkillDocument } from '../../syntax/skill';
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { listOf, t } from '../../i18n';
import * as causes from '../kit/skill-causes';
import { fieldText } from '../kit/skill-text';
import { encodingCause, isNotText } from '../../model/unreadable';
import { blockOf, conditionOf, printed, valueOf, yamlOf } from './frontmatter';
import { withoutInvisibles } from './invisibles';
import type { Fate } from './loader';
import { isTrue } from './settings';

const MODEL_OFF = 'disable-model-invocation';
const FIRST_LINE_LENGTH = 100;

export interface Listing {
  readonly isCommand: boolean;
  readonly name: string;
  /** The most characters of a description. */
  readonly limit: number;
}

/** Its folder's name, or a command's path with `:` between the folders. */
export function nameOf(path: string, root: string): string {
  const named = isSkillFileName(path) ? paths.dirname(path) : path.slice(0, -'.md'.length);
  return paths.relativePosix(root, named).replaceAll('/', ':') || paths.basename(root);
}

/** Why the file itself keeps the skill out of the list. It then takes no name from another. */
export function ownFate(file: SourceFile, isCommand: boolean): Fate | undefined {
  if (isTrue(printed(file, MODEL_OFF))) {
    return { status: 'disabled', reason: t('`{0}` is set.', MODEL_OFF) };
  }
  const globs = isCommand ? [] : conditionOf(file);
  if (globs.length === 0) return undefined;
  const reason = t('It is listed once the agent touches a file that matches {0}.', listOf(globs));
  return { status: 'on-demand', reason };
}

export function entryOf(file: SourceFile, { isCommand, name, limit }: Listing): Part {
  const skill = skillDocument(file);
  const whole = withoutInvisibles(descriptionOf(skill, isCommand));
  const escaped = whole.replace(/[<>]/g, ([sign]) => (sign === '<' ? '&lt;' : '&gt;'));
  const kept = escaped.length > limit ? limit - 1 : escaped.length;
  const isCut = kept < escaped.length;
  const head = escaped.slice(0, kept).replace(/\p{Surrogate}$/gu, '\ufffd');
  const description = isCut ? MappedText.join([head, '…']) : escaped;
  const source = causes.skillAnchor(skill);
  const text = MappedText.join([MappedText.standingFor(name, source), ': ', description]);
  const faults = faultsOf(skill, isCommand);
  const part: Part = {
    kind: 'skill',
    name,
    status: 'loaded',
    prefix: '- ',
    text,
    source,
    causes: faults,
    skill: { description: isCut ? description : whole, body: () => bodyOf(file) },
  };
  const fate = ownFate(file, isCommand);
  if (fate?.status === 'disabled' || !isCut) return { ...part, ...fate };
  return {
    ...part,
    status: 'truncated',
    cut: { at: text.length - 1, text: escaped.slice(kept) },
    causes: [...faults, causes.descriptionCut(skill, { whole: escaped, kept, limit })],
    ...fate,
  };
}

function bodyOf(file: SourceFile): MappedText {
  return MappedText.of(file, { start: blockOf(file)?.bodyStart ?? 0, end: file.text.length });
}

function descriptionOf(skill: SkillDocument, isCommand: boolean): MappedText {
  const main = ownDescription(skill) ?? firstLine(skill.file, isCommand);
  const when = textOf(skill, 'when_to_use');
  return when.length > 0 ? MappedText.join([main, ' - ', when]) : main;
}

function ownDescription(skill: SkillDocument): MappedText | undefined {
  if (valueOf(skill.file, 'description')?.kind !== 'scalar') return undefined;
  const text = textOf(skill, 'description').trim();
  return text.length > 0 ? text : undefined;
}

function textOf(skill: SkillDocument, name: string): MappedText {
  return fieldText(skill, name, printed(skill.file, name));
}

function firstLine(file: SourceFile, isCommand: boolean): MappedText {
  const body = bodyOf(file).trim();
  if (body.length === 0) return new MappedText(isCommand ? 'Custom command' : 'Skill');
  const line = body.slice(0, body.text.search(/\n|$/)).trim();
  const title = line.slice(/^#+\s+/.exec(line.text)?.[0].length ?? 0);
  if (title.length <= FIRST_LINE_LENGTH) return title;
  return MappedText.join([title.slice(0, FIRST_LINE_LENGTH - 3), '...']);
}

/** Nothing makes it drop a skill, so each fault is a warning. A command needs no frontmatter. */
function faultsOf(skill: SkillDocument, isCommand: boolean): Cause[] {
  const { file, frontmatter } = skill;
  const garbled = isNotText(file) ? [encodingCause(file, 'garbles')] : [];
  if (file.content.hasNul) return garbled;
  const block = blockOf(file);
  const ignores = causes.ignoresFrontmatter();
  const standsIn: causes.Outcome = {
    severity: 'warning',
    effect: t('describe this skill by the first line of its body'),
  };
  if (!block) {
    const fault = frontmatter?.faults.find(({ kind }) => kind !== 'delimiter-space');
    if (fault) return [...garbled, causes.badDelimiter(skill, fault, ignores)];
    return isCommand ? garbled : [...garbled, causes.noFrontmatter(skill, standsIn)];
  }
  if (frontmatter?.close && block.close.start < frontmatter.close.start) {
    return [...garbled, earlyClose(file.at(block.close))];
  }
  if (yamlOf(file).faults.length > 0 || (!ownDescription(skill) && skill.yamlFaults.length > 0)) {
    const faults = skill.yamlFaults.filter(({ kind }) => kind !== 'duplicate-key');
    return [...garbled, ...faults.map((fault) => causes.badYaml(skill, fault, ignores))];
  }
  const isMissing = !ownDescription(skill) && !(isCommand && !skill.field('description'));
  const flag = printed(file, MODEL_OFF).trim();
  const isBadFlag = !isTrue(flag) && !/^(?:|0|false|no|off)$/i.test(flag);
  const stillLists: causes.Outcome = { severity: 'warning', effect: t('still list this skill') };
  return [
    ...garbled,
    ...(isMissing ? [causes.missingField(skill, 'description', standsIn)] : []),
    ...(isBadFlag ? [causes.badFieldValue(skill, MODEL_OFF, t('true or false'), stillLists)] : []),
  ];
}

function earlyClose(at: Cause['at']): Cause {
  return {
    code: 'frontmatter',
    at,
    severity: 'warning',
    effect: t('end the frontmatter here'),
    reason: t('Any `---` closes it, even inside a value.'),
    advice: t('Write it another way, such as `—`.'),
  };
}
