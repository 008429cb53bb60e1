// One skill or command on its own: its name, its line in the list, and what is wrong with it.
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { listOf, msg, t } from '../../i18n';
import type { Part } from '../../model/assembly';
import { replacing, warning, type Cause } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import type { PartStatus } from '../../model/parts';
import { garbling } from '../../model/unreadable';
import { skillDocument, type SkillDocument } from '../../syntax/skill';
import { blockCauses, yamlCauses } from '../kit/diagnosis';
import { escaped, skillEntry } from '../kit/entries';
import { otherScopeKey } from '../kit/scoped';
import { isFalse, isTrue } from '../kit/settings';
import {
  badFieldValue,
  ignoresFrontmatter,
  missingField,
  noFrontmatter,
  skillAnchor,
  warns,
} from '../kit/skill-causes';
import { fieldText } from '../kit/skill-text';
import { ignoresTool, unknownTools } from '../kit/tools';
import { bodyCauses, writtenBody } from './body';
import { blockOf, conditionOf, printed, valueOf, yamlOf } from './frontmatter';
import { withoutInvisibles } from './invisibles';
import { standsForFolder } from './places';
import { expansionCauses } from './scope';
import { TOOLS } from './tools';

const MODEL_OFF = 'disable-model-invocation';
const TOOL_FIELDS = ['allowed-tools', 'disallowed-tools'];
const FIRST_LINE_LENGTH = 100;

/** Its folder's name, or a command's path with `:` between the folders. */
export function nameOf(path: string, root: string): string {
  const named = standsForFolder(path) ? paths.dirname(path) : path.slice(0, -'.md'.length);
  return paths.relativePosix(root, named).replaceAll('/', ':') || paths.basename(root);
}

/** Why the file itself keeps the skill out of the list. It then takes no name from another. `paths` counts where it has a base. */
export function ownStatus(file: SourceFile, base: string | undefined): PartStatus | undefined {
  if (isTrue(printed(file, MODEL_OFF))) {
    return { status: 'disabled', reason: msg('`{0}` is set.', MODEL_OFF) };
  }
  const globs = base ? conditionOf(file) : [];
  if (!base || globs.length === 0) return undefined;
  const reason = msg('It is listed once the agent touches a file that matches {0}.', listOf(globs));
  return { status: 'on-demand', reason, when: { on: 'read', base, globs } };
}

export function entryOf(
  file: SourceFile,
  called: string,
  isCommand: boolean,
  size: number,
  base?: string,
): Part {
  const skill = skillDocument(file);
  const body = (): MappedText => writtenBody(file);
  const main = ownDescription(skill) ?? firstLine(body().trim(), isCommand);
  const when = fieldText(skill, 'when_to_use', printed(file, 'when_to_use'));
  const whole = withoutInvisibles(when.length > 0 ? MappedText.join([main, ' - ', when]) : main);
  const name = MappedText.standingFor(called, skillAnchor(skill));
  const causes = [
    ...garbling(file),
    ...(file.content.hasNul ? [] : faultsOf(skill, isCommand)),
    ...bodyCauses(file, isCommand),
    ...TOOL_FIELDS.filter((key) => valueOf(file, key)).flatMap((key) =>
      unknownTools(file, key, TOOLS, ignoresTool),
    ),
    ...(base ? otherScopeKey(file, msg('list this skill for every file'), 'paths') : []),
    ...(base ? expansionCauses(file) : []),
  ];
  const reading = { name, description: escaped(whole, /[<>]/g), body, causes };
  const part = skillEntry(file, reading, { prefix: '- ', limit: { size, ellipsis: '…' }, line });
  const state = ownStatus(file, base);
  if (state?.status === 'disabled') return { ...part, ...state, causes, cut: undefined };
  return { ...part, ...(!part.cut && { skill: { description: whole, body } }), ...state };
}

/** A cut can leave half of a character. */
function line(name: MappedText, description: MappedText): (MappedText | string)[] {
  return [name, ': ', description.replace(/\p{Surrogate}(?=…?$)/gu, '\ufffd')];
}

function ownDescription(skill: SkillDocument): MappedText | undefined {
  if (valueOf(skill.file, 'description')?.kind !== 'scalar') return undefined;
  const text = fieldText(skill, 'description', printed(skill.file, 'description')).trim();
  return text.length > 0 ? text : undefined;
}

function firstLine(body: MappedText, isCommand: boolean): MappedText {
  if (body.length === 0) return new MappedText(isCommand ? 'Custom command' : 'Skill');
  const first = body.slice(0, body.text.search(/\n|$/)).trim();
  const title = first.slice(/^#+\s+/.exec(first.text)?.[0].length ?? 0);
  if (title.length <= FIRST_LINE_LENGTH) return title;
  return MappedText.join([title.slice(0, FIRST_LINE_LENGTH - 3), '...']);
}

/** Nothing makes it drop a skill, so each fault is a warning. A command needs no frontmatter. */
function faultsOf(skill: SkillDocument, isCommand: boolean): Cause[] {
  const { file, frontmatter } = skill;
  const block = blockOf(file);
  const standsIn = warns(msg('describe this skill by the first line of its body'));
  if (!block) {
    const [fault] = frontmatter ? blockCauses(skill, {}, ignoresFrontmatter()) : [];
    return fault ? [fault] : isCommand ? [] : [noFrontmatter(skill, standsIn)];
  }
  if (frontmatter?.close && block.close.start < frontmatter.close.start) {
    const reason = msg('Any `---` closes it, even inside a value.');
    const advice = msg('Write it another way, such as `—`.');
    const effect = msg('end the frontmatter here');
    return [warning('frontmatter', file.at(block.close), effect, reason, { advice })];
  }
  if (yamlOf(file).faults.length > 0 || (!ownDescription(skill) && skill.yamlFaults.length > 0)) {
    return yamlCauses(skill, ['duplicate-key'], ignoresFrontmatter());
  }
  const isMissing = !ownDescription(skill) && !(isCommand && !skill.field('description'));
  const flag = printed(file, MODEL_OFF).trim();
  const isBadFlag = flag && !isTrue(flag) && !isFalse(flag);
  const stillLists = warns(msg('still list this skill'));
  return [
    ...(isMissing ? [missingField(skill, 'description', standsIn)] : []),
    ...idleAgent(skill),
    ...(isBadFlag ? [badFieldValue(skill, MODEL_OFF, t('true or false'), stillLists)] : []),
  ];
}

/** `agent` only picks the subagent for `context: fork`. */
function idleAgent(skill: SkillDocument): Cause[] {
  const { file } = skill;
  const key = skill.field('agent')?.key;
  if (!key || !printed(file, 'agent').trim() || skill.field('context')) return [];
  const line = `context: fork${file.eol}`;
  const fix = replacing(t('Add {0}', '`context: fork`'), file.at({ ...key, end: key.start }), line);
  const reason = msg('`agent` counts only with `context: fork`.');
  return [warning('field', file.at(key), msg('ignore this setting'), reason, { fixes: [fix] })];
}
