// The fields by which a skill hides itself.
import { excerpt, msg, type Message } from '../../i18n';
import { changeTo, warning, type Cause } from '../../model/cause';
import type { Switch } from '../../model/parts';
import type { Machine } from '../../model/session';
import { fieldOf, fieldsOf, itemsOf, valueAt, type DataNode } from '../../syntax/data';
import { nearest } from '../../syntax/nearest';
import type { SkillDocument } from '../../syntax/skill';
import { linkToField } from '../kit/entries';
import { pythonString, pythonText } from '../kit/python';
import { LIST, mustBe } from '../kit/shapes';
import { fieldsIn } from './skill-fields';

const PLATFORMS: Readonly<Record<string, string>> = { macos: 'darwin', windows: 'win32' };
const SYSTEMS = ['linux', 'darwin', 'win32', 'android', 'termux', 'cygwin', 'freebsd', 'openbsd'];
/** Any other name is taken to hold. */
const ENVIRONMENTS = ['kanban', 'docker', 's6'];

/** Why one of its own fields hides the skill on this machine. */
export function hiddenBy(skill: SkillDocument, machine: Machine): Switch | undefined {
  const { root } = fieldsIn(skill.file);
  const by = (field: string, reason: Message): Switch => ({
    reason,
    decidedBy: linkToField(skill, field, `\`${field}\``),
  });
  if (!suitsPlatform(root, machine.platform)) {
    return by('platforms', msg('Its `platforms` do not include this one, {0}.', machine.platform));
  }
  const environments = wordsOf(valueAt(root, 'environments'));
  const isKanban = !!(machine.env.HERMES_KANBAN_TASK || machine.env.HERMES_KANBAN_BOARD);
  const holds = (name: string): boolean =>
    !ENVIRONMENTS.includes(name) || (name === 'kanban' && isKanban);
  if (environments.length > 0 && !environments.some(holds)) {
    return by(
      'environments',
      msg('It is listed only in its `environments`, and none is assumed to hold.'),
    );
  }
  const conditions = valueAt(root, 'metadata', 'hermes');
  const fallback = ['fallback_for_toolsets', 'fallback_for_tools'].find(
    (key) => wordsOf(fieldOf(conditions, key)?.value).length > 0,
  );
  if (fallback === undefined) return undefined;
  return by(
    'metadata',
    msg('`{0}` lists it only where a tool is missing, and none is assumed to be.', fallback),
  );
}

/** Hermes goes through each of these lists without asking whether it is one. */
export function brokenConditions(skill: SkillDocument): Cause[] {
  const conditions = fieldsOf(valueAt(skill.field('metadata')?.value, 'hermes'));
  if (fieldsIn(skill.file).isLineByLine) return [];
  return conditions
    .filter(({ name }) => /^(?:requires|fallback_for)_tool(?:set)?s$/.test(name))
    .filter(({ value }) => value.kind === 'scalar' && pythonString(value) === undefined)
    .map(({ name, key }) => ({
      code: 'field',
      at: skill.file.at(key),
      severity: 'error',
      effect: msg('fail at every message'),
      reason: mustBe(name, LIST),
    }));
}

/** A name that no system has hides the skill everywhere, or on the system that was meant. */
export function unknownPlatforms(skill: SkillDocument): Cause[] {
  const { file } = skill;
  const { root } = fieldsIn(file);
  const isKnown = (name: string): boolean =>
    SYSTEMS.some((system) => system.startsWith(PLATFORMS[name] ?? name));
  const names = wordsOf(valueAt(root, 'platforms'));
  const meantBy = (name: string): string | undefined =>
    /mac|os ?x/.test(name) ? 'macos' : nearest(name, ['linux', 'windows'], 2);
  const unknown = names.filter((name) => !isKnown(name));
  const isNever = unknown.length === names.length;
  const [name] = isNever ? unknown : unknown.filter(meantBy);
  const value = skill.field('platforms')?.value;
  if (name === undefined || !value) return [];
  const at = file.at(itemsOf(value).find((item) => wordsOf(item)[0] === name) ?? value);
  const meant = /[\s,]/.test(name) ? undefined : meantBy(name);
  const effect = isNever ? msg('never list this skill') : msg('not list this skill there');
  return [
    warning('field', at, effect, msg('`{0}` is no platform.', excerpt(name)), {
      advice: msg('Write a list of `linux`, `macos` or `windows`.'),
      fixes: meant ? [changeTo(at, meant)] : [],
    }),
  ];
}

export function suitsPlatform(root: DataNode | undefined, platform: string): boolean {
  const names = wordsOf(valueAt(root, 'platforms'));
  return names.length === 0 || names.some((name) => platform.startsWith(PLATFORMS[name] ?? name));
}

function wordsOf(node: DataNode | undefined): string[] {
  const items = node?.kind === 'list' ? itemsOf(node) : [node];
  return items.map((item) => pythonText(item).trim().toLowerCase()).filter(Boolean);
}
