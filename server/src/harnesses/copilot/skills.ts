// Where skills and commands are looked for, and their list.
import * as paths from '../../files/paths';
import { expandPath } from '../../files/search';
import type { SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import { groupBy } from '../../lists';
import { framingPart, isSent, vendorPart, type Part } from '../../model/assembly';
import { bodyPart, type Callee } from '../../model/conversation';
import { MappedText } from '../../model/mapped-text';
import { switchAt, switchedOff } from '../../model/parts';
import type { Session } from '../../model/session';
import type { CatalogLayout, Finder, Found, Source } from '../../model/source';
import { scalarOf, stringOf } from '../../syntax/data';
import { skillDocument } from '../../syntax/skill';
import { vendorText } from '../kit/bodies';
import { budgetOf, namesOnlyCause, shareOf } from '../kit/budgets';
import { markdownIn, outermostSkills } from '../kit/discovery';
import { asXml, namedBy, flagSwitch, skillEntry } from '../kit/entries';
import { partsByName } from '../kit/name-order';
import { recoded, skipsCommand } from '../kit/subagents';
import { configOf, homeOf, upward } from './config';
import { readSkill } from './skill-file';

const BUDGET = 15_000;
/** The skills that it ships, with the size of each one's entry. */
const BUILT_IN = { 'customize-cloud-agent': 444, 'github-pr-media': 325 };
export const REST = 'Additional skills available (invoke by name): ';

const listedName = namedBy(readSkill);
export const SKILLS: Finder = { find: outermostSkills, listedName };
export const COMMANDS: Finder = { find: markdownIn, listedName };

/** `scope` is what the model is told as the entry's location. */
export function listedSource(
  session: Session,
  kind: 'skill' | 'command',
  root: string,
  scope: string,
): Source {
  const disabled = configOf(session).items('disabledSkills');
  const read = (file: SourceFile): Part => {
    const { rejections = [], ...reading } = readSkill(file);
    // A command there was written for another harness, and works in that.
    const outcome = { ...skipsCommand(), severity: 'warning' } as const;
    const faults = kind === 'command' ? recoded('command', outcome, rejections) : rejections;
    const entry = skillEntry(
      file,
      { ...reading, rejections: faults },
      {
        prefix: '<skill>\n  <name>',
        suffix: `</description>\n  <location>${scope}</location>\n</skill>\n`,
        line: (name, text) => [name, '</name>\n  <description>', asXml(text)],
      },
    );
    if (!isSent(entry)) return entry;
    const skill = skillDocument(file);
    const flag = 'disable-model-invocation';
    const isFlagged = scalarOf(skill.field(flag)?.value) === true;
    const bySetting = disabled.find(({ node }) => stringOf(node) === entry.name)?.link;
    return switchedOff(
      entry,
      flagSwitch(skill, isFlagged ? flag : undefined) ??
        switchAt(bySetting, msg('`{0}` names it.', 'disabledSkills')),
    );
  };
  const settings = JSON.stringify(disabled.map(({ node }) => stringOf(node)));
  const finder = kind === 'command' ? COMMANDS : SKILLS;
  return { kind, root, scope, read, settings, finder, isReadOnly: kind === 'command' };
}

export function skillSources(session: Session): Source[] {
  const { home, cwd, env } = session;
  const custom = [
    ...(configOf(session).strings('skillDirectories') ?? []),
    ...(env.COPILOT_SKILLS_DIRS?.split(',') ?? []),
  ].filter(Boolean);
  const project = ['.github', '.agents', '.claude'].flatMap((name) =>
    upward(session, `${name}/skills`),
  );
  const user = [paths.child(homeOf(session), 'skills'), paths.join(home, '.agents', 'skills')];
  const commands = upward(session, '.claude/commands');
  return [
    ...project.map((root) => listedSource(session, 'skill', root, 'project')),
    ...user.map((root) => listedSource(session, 'skill', root, 'user')),
    ...custom.map((root) => listedSource(session, 'skill', expandPath(root, cwd, home), 'custom')),
    ...commands.map((root) => listedSource(session, 'command', root, 'project')),
  ];
}

function sizeOf({ prefix = '', text, suffix = '', vendor }: Part): number {
  return vendor?.bytes ?? prefix.length + text.length + suffix.length;
}

function originOf({ cwd }: Session, source: Source): unknown {
  if (source.scope !== 'project') return source.mount?.plugin ? 'plugin' : source;
  return paths.dirname(paths.dirname(source.root)) === cwd ? 'project' : 'inherited';
}

/** Each run of entries of one origin is sorted by name. */
function inOrder(session: Session, all: readonly Found[], kind: 'skill' | 'command'): Part[] {
  const entries = all.filter(({ source }) => source.kind === kind);
  let [run, last]: [number, unknown] = [0, undefined];
  return groupBy(entries, ({ source, part }) => {
    const origin = isSent(part) ? originOf(session, source) : last;
    if (origin !== last) [run, last] = [run + 1, origin];
    return run;
  }).flatMap((group) => partsByName(group));
}

/** From the first entry that does not fit, all are listed by name alone. */
export function layOut(session: Session, entries: readonly Found[]): CatalogLayout {
  const own = inOrder(session, entries, 'skill');
  const builtIn = Object.entries(BUILT_IN)
    .filter(([name]) => !own.some((part) => isSent(part) && part.name === name))
    .map(([name, bytes]) => ({ ...vendorPart(name, { bytes, exact: true }), suffix: '\n' }));
  const all = [...own, ...builtIn, ...inOrder(session, entries, 'command')];
  const listed = all.filter(isSent);
  const limit = Number(session.env.SKILL_CHAR_BUDGET) || BUDGET;
  let needed = 0;
  const rest = listed.filter((part) => (needed += sizeOf(part)) > limit);
  const reason = msg('The skill list needs {0} characters and its budget is {1}.', needed, limit);
  const cut = new Set(rest);
  const names = rest.map((part, index): Part => {
    const framing = {
      prefix: index === 0 ? REST : ', ',
      suffix: index === rest.length - 1 ? '\n' : '',
    };
    if (part.vendor) return { ...framingPart('built-in skill', part.name), ...framing };
    const at = part.name.length;
    return {
      ...part,
      ...framing,
      status: 'truncated',
      reason,
      text: part.text.slice(0, at),
      cut: { at, text: part.skill?.description ?? MappedText.EMPTY },
      skill: part.skill && { ...part.skill, description: undefined },
    };
  });
  const losers = rest.filter(({ source }) => source);
  return {
    channel: {
      id: 'skills',
      parts: [...all.filter((part) => !cut.has(part)), ...names],
      separator: '',
      open: '<available_skills>\n',
      close: '</available_skills>',
    },
    budget: budgetOf(
      'skills',
      { name: 'SKILL_CHAR_BUDGET', unit: 'characters', limit },
      listed.map((part) => shareOf(part, sizeOf(part))),
    ),
    overflow: namesOnlyCause(losers, listed.length - builtIn.length, reason),
  };
}

/** It fills in no arguments, and runs no commands. */
export function loadedBody({ files }: Session, callee: Callee): Part {
  const folder = paths.dirname(callee.file.path);
  const hasOthers = files.list(folder).some(({ name }) => name !== 'SKILL.md');
  const related = hasOthers ? `${vendorText('list of its files')}\n\n` : '';
  const prefix = `<skill-context name="${callee.entry.name}">\nBase directory for this skill: ${folder}\n\n${related}`;
  return { ...bodyPart(callee), prefix, suffix: '\n</skill-context>' };
}
