// Subagents: where they lie, their line in the list, and their own first request.
import * as paths from '../../files/paths';
import { perFile, type SourceFile } from '../../files/source-file';
import { msg, t, type Message } from '../../i18n';
import { isSent, type Assembly, type Part } from '../../model/assembly';
import { changeTo, warning, type Cause } from '../../model/cause';
import type { Callee, Past } from '../../model/conversation';
import { MappedText } from '../../model/mapped-text';
import { switchAt, switchedOff, type Switch } from '../../model/parts';
import type { Session } from '../../model/session';
import type { CatalogForm, Finder, Source } from '../../model/source';
import { garbling } from '../../model/unreadable';
import { fieldsOf, scalarOf, stringOf, toPlain } from '../../syntax/data';
import { skillDocument, type SkillDocument } from '../../syntax/skill';
import { blockCauses, REQUIRED_FIELDS, yamlCauses } from '../kit/diagnosis';
import { markdownBelow } from '../kit/discovery';
import { namedBy, linkToField, type SkillReading } from '../kit/entries';
import { compareNames, partsByName } from '../kit/name-order';
import { isTrue } from '../kit/settings';
import { badFieldValue, missingField, skillAnchor, warns } from '../kit/skill-causes';
import { fieldText } from '../kit/skill-text';
import {
  asSubagent,
  guidedPrompt,
  isNote,
  recoded,
  skillsNamed,
  skipsSubagent,
  subagentEntry,
  subagentsChannel,
  withPreloaded,
} from '../kit/subagents';
import { ignoresTool, unknownTools, withheldTools } from '../kit/tools';
import { writtenBody } from './body';
import { BARE_MODES, configOf } from './config';
import { blockOf, printed, valueOf, yamlOf } from './frontmatter';
import { failedLoad, loadedBody } from './invoking';
import { homeOf, projectRoots } from './places';
import { ALIASES, TOOLS } from './tools';

/** Keys of a skill, which a subagent ignores, each with its own. */
const SKILL_KEYS = {
  'allowed-tools': 'tools',
  allowedTools: 'tools',
  'disallowed-tools': 'disallowedTools',
};
const MEMORY_TOOLS = ['Write', 'Edit', 'Read'];

const read = perFile((file): SkillReading => {
  const skill = skillDocument(file);
  const rejections = recoded('subagent', skipsSubagent(), rejectionsOf(skill));
  if (rejections.length > 0) return { rejections };
  const description = fieldText(skill, 'description', printed(file, 'description'));
  return {
    name: fieldText(skill, 'name', printed(file, 'name')),
    description: description.replace(/\\n/g, '\n'),
    body: () => writtenBody(file).trim(),
    causes: [...garbling(file), ...ignoredKeys(skill), ...toolCauses(file)],
  };
});

const FINDER: Finder = {
  // A file with no frontmatter that says what it is, such as a README, is no subagent.
  find: (files, root) =>
    markdownBelow(files, root)
      .filter((path) => !isNote(files, path))
      .reverse(),
  listedName: namedBy(read),
};

function rejectionsOf(skill: SkillDocument): Cause[] {
  const { file } = skill;
  const outcome = skipsSubagent();
  if (!blockOf(file)) return blockCauses(skill, {}, outcome).slice(0, 1);
  const missing = REQUIRED_FIELDS.filter((name) => !stringOf(valueOf(file, name)));
  // YAML with faults has no fields either.
  if (fieldsOf(yamlOf(file).root).length === 0) {
    const faults = yamlCauses(skill, ['duplicate-key'], outcome);
    if (faults.length > 0) return faults.slice(0, 1);
  }
  const hooks = valueOf(file, 'hooks');
  const areHooksSound =
    !hooks ||
    scalarOf(hooks) === null ||
    (hooks.kind === 'map' && hooks.fields.every(({ value }) => value.kind === 'list'));
  return [
    ...missing.map((name) => missingField(skill, name, outcome)),
    ...(/^-|:/.test(printed(file, 'name'))
      ? [badFieldValue(skill, 'name', t('without `:`, and not start with `-`'), outcome)]
      : []),
    ...(areHooksSound
      ? []
      : [badFieldValue(skill, 'hooks', t('a map from events to lists'), outcome)]),
  ];
}

function ignoredKeys(skill: SkillDocument): Cause[] {
  return Object.entries(SKILL_KEYS).flatMap(([key, meant]) => {
    const at = skill.field(meant) ? undefined : linkToField(skill, key)?.at;
    const reason = msg('`{0}` is a key of skills. A subagent has `{1}`.', key, meant);
    return at
      ? warning('subagent', at, msg('give this subagent every tool'), reason, {
          fixes: [changeTo(at, meant)],
        })
      : [];
  });
}

/** Nothing if the field is absent, or allows all. */
function listOf(file: SourceFile, name: string): string[] | undefined {
  const node = valueOf(file, name);
  const items = [toPlain(node)]
    .flat()
    .flatMap((item) =>
      typeof item === 'string' ? (item.match(/(?:\([^)]*\)|[^\s,])+/g) ?? []) : [],
    );
  return !node || items.includes('*') ? undefined : items;
}

function toolsOf(file: SourceFile): { allowed?: string[]; denied: string[] } {
  const listed = listOf(file, 'tools');
  const hasMemory = /^(?:user|project|local)$/.test(printed(file, 'memory'));
  const allowed = listed && hasMemory ? [...new Set([...listed, ...MEMORY_TOOLS])] : listed;
  return { allowed, denied: listOf(file, 'disallowedTools') ?? [] };
}

/** The field that leaves a subagent without the tool, if one does. */
function withholderOf(file: SourceFile, tool: string): string | false {
  const { allowed, denied } = toolsOf(file);
  const ownName = (name: string): string => ALIASES[name] ?? name;
  const isIt = (name: string): boolean => ownName(name) === ownName(tool);
  if (denied.some(isIt)) return 'disallowedTools';
  return !!allowed && !allowed.some((each) => isIt(each.replace(/\(.*/s, ''))) && 'tools';
}

function toolCauses(file: SourceFile): Cause[] {
  const refuses = { severity: 'error', effect: msg('fail to start this subagent') } as const;
  const unknown = ['tools', 'disallowedTools']
    .filter((key) => valueOf(file, key))
    .flatMap((key) =>
      unknownTools(file, key, TOOLS, (isAnyLeft) =>
        isAnyLeft || key !== 'tools' ? ignoresTool() : refuses,
      ),
    );
  return [...unknown, ...withheldTools(file, TOOLS, (tool) => withholderOf(file, tool))];
}

/** Not one that only the user may start, nor one that waits for a file. */
export function preloads({ status, when }: Part): boolean {
  return status !== 'disabled' && when?.on !== 'read';
}

function toolsInWords(file: SourceFile): string {
  const { allowed = [], denied } = toolsOf(file);
  if (allowed.length > 0)
    return allowed.filter((tool) => !denied.includes(tool)).join(', ') || 'None';
  return denied.length > 0 ? `All tools except ${denied.join(', ')}` : 'All tools';
}

function listed(file: SourceFile, reading: SkillReading): Part {
  return subagentEntry(file, reading, {
    prefix: '- ',
    line: (name, description) => [name, ': ', description, ` (Tools: ${toolsInWords(file)})`],
  });
}

/** A plugin's is never dropped. Without a description it gets one that says nothing. */
export function pluginAgentEntry(file: SourceFile, name: string, plugin: string): Part {
  const agent = skillDocument(file);
  const written = fieldText(agent, 'description', printed(file, 'description')).trim();
  const bare = warns(msg('list this subagent without saying what it is for'));
  return listed(file, {
    name: MappedText.standingFor(name, skillAnchor(agent)),
    description: written.length > 0 ? written : new MappedText(`Agent from ${plugin} plugin`),
    body: () => writtenBody(file).trim(),
    causes:
      written.length > 0
        ? [...ignoredKeys(agent), ...toolCauses(file)]
        : recoded('subagent', bare, rejectionsOf(agent).slice(-1)),
  });
}

export function subagentSources(session: Session): Source[] {
  const config = configOf(session);
  const denials = config.items('permissions', 'deny');
  const denialOf = (...rules: string[]): Switch | undefined =>
    switchAt(
      denials.find(({ node }) => rules.includes(stringOf(node) ?? ''))?.link,
      msg('`permissions.deny` names it.'),
    );
  const entryOf = (file: SourceFile): Part => {
    const part = listed(file, read(file));
    return isSent(part)
      ? switchedOff(part, denialOf(`Agent(${part.name})`, `Task(${part.name})`))
      : part;
  };
  const facts = {
    kind: 'subagent',
    finder: FINDER,
    read: entryOf,
    off: config.switchedOn(...BARE_MODES) ?? denialOf('Agent', 'Task'),
    settings: JSON.stringify(denials.map(({ node }) => toPlain(node))),
  } as const;
  return [...projectRoots(session, 'agents'), paths.child(homeOf(session), 'agents')].map(
    (root) => ({ ...facts, root }),
  );
}

export const SUBAGENTS: CatalogForm = {
  kinds: ['subagent'],
  clash: 'first-wins',
  layOut: (_, entries) => ({
    channel: subagentsChannel(
      partsByName(entries, compareNames),
      'Available agent types for the Agent tool:\n',
    ),
  }),
};

export function onSpawn(session: Session, callee: Callee, main: Assembly, past: Past): Assembly {
  const { file } = callee;
  const because = (field: string, reason: Message): Switch => ({
    reason,
    decidedBy: linkToField(skillDocument(file), field),
  });
  const lacking = withholderOf(file, 'Skill');
  const assembly = asSubagent(main, guidedPrompt(callee), {
    skills:
      !!lacking &&
      because(lacking, msg('`{0}` leaves this subagent without the Skill tool.', lacking)),
    instructions:
      isTrue(printed(file, 'omitClaudeMd')) &&
      because('omitClaudeMd', msg('`{0}` is set.', 'omitClaudeMd')),
  });
  const skills = skillsNamed(session, past, listOf(file, 'skills') ?? [], preloads);
  // The subagent does not start, and the main agent is told why.
  const failure = skills.map((skill) => failedLoad(session, skill, '')).find(Boolean);
  if (failure) return withPreloaded(main, failure);
  return withPreloaded(
    assembly,
    skills.map((skill) => loadedBody(session, skill, '')),
  );
}
