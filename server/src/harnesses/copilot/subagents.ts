// Custom agents, as subagents. Two clash by their file names, whatever `name` says.
import * as paths from '../../files/paths';
import { walk } from '../../files/search';
import { perFile, type SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import { isSent, type Assembly, type Part } from '../../model/assembly';
import type { Callee, Past } from '../../model/conversation';
import { MappedText } from '../../model/mapped-text';
import { switchedOff, type Switch } from '../../model/parts';
import type { Session } from '../../model/session';
import type { CatalogForm, Finder, Source } from '../../model/source';
import { scalarOf, stringOf, stringsOf } from '../../syntax/data';
import { skillDocument } from '../../syntax/skill';
import { bodyFrom, flagSwitch, type SkillReading } from '../kit/entries';
import { rawList } from '../kit/raw-fields';
import { partsByName } from '../kit/name-order';
import { BOOLEAN, MAP, STRING, STRINGS, type Shapes } from '../kit/shapes';
import { missingField, skillAnchor, skips } from '../kit/skill-causes';
import {
  asSubagent,
  guidedPrompt,
  isNote,
  recoded,
  skillsNamed,
  skipsSubagent,
  subagentEntry,
  withoutTool,
  withPreloaded,
} from '../kit/subagents';
import { ignoresTool, unknownTools } from '../kit/tools';
import { homeOf, upward } from './config';
import { headerCauses, headerText, STRING_OR_LIST } from './skill-file';
import { loadedBody } from './skills';
import { TOOLS } from './tools';

const WITH_INSTRUCTIONS = 'include-custom-instructions';

const SHAPES: Shapes = {
  name: STRING,
  description: STRING,
  tools: STRING_OR_LIST,
  model: STRING_OR_LIST,
  skills: STRINGS,
  hooks: MAP,
  'mcp-servers': MAP,
  infer: BOOLEAN,
  'disable-model-invocation': BOOLEAN,
};

export function stemOf(path: string): string {
  return paths.basename(path).replace(/(?:\.agent)?\.md$/, '');
}

const read = perFile((file): SkillReading => {
  const agent = skillDocument(file);
  const faults = headerCauses(agent, SHAPES);
  const description = headerText(agent, 'description');
  const name = stringOf(agent.field('name')?.value) ?? stemOf(file.path);
  // One in another harness's folder was written for that, and works there.
  const isBorrowed = /[\\/]\.claude[\\/]agents[\\/]/.test(file.path);
  const outcome = { ...skipsSubagent(), ...(isBorrowed && { severity: 'warning' as const }) };
  const missing = description ? [] : [missingField(agent, 'description', skips())];
  return {
    name: MappedText.standingFor(name, skillAnchor(agent)),
    description,
    body: () => bodyFrom(file).trim(),
    causes: isBorrowed ? [] : unknownTools(file, 'tools', TOOLS, ignoresTool),
    rejections: recoded('subagent', outcome, faults.length > 0 ? faults : missing),
  };
});

const FINDER: Finder = {
  find: (files, root) =>
    walk(files, root, {
      skipsFolder: (name) => name.startsWith('.'),
      takes: (name) => /^[^.].*\.md$/.test(name),
    }).filter((path) => path.endsWith('.agent.md') || !isNote(files, path)),
  listedName: (file, root) =>
    read(file).rejections?.length
      ? undefined
      : paths.relativePosix(root, file.path).replace(/(?:\.agent)?\.md$/, ''),
};

/** A plugin's agent goes by the name that is given here. */
export function agentEntry(file: SourceFile, name?: string): Part {
  const agent = skillDocument(file);
  const reading = {
    ...read(file),
    ...(name && { name: MappedText.standingFor(name, skillAnchor(agent)) }),
  };
  const part = subagentEntry(file, reading, {
    prefix: '- **',
    line: (own, text) => [own, '**: ', text],
  });
  const [flag] =
    Object.entries({ 'disable-model-invocation': true, infer: false }).find(
      ([key, value]) => scalarOf(agent.field(key)?.value) === value,
    ) ?? [];
  return isSent(part) ? switchedOff(part, flagSwitch(agent, flag)) : part;
}

export function subagentSources(session: Session): Source[] {
  return [
    paths.child(homeOf(session), 'agents'),
    ...upward(session, '.github/agents'),
    ...upward(session, '.claude/agents'),
  ].map((root) => ({ kind: 'subagent', root, finder: FINDER, read: (file) => agentEntry(file) }));
}

export const SUBAGENTS: CatalogForm = {
  kinds: ['subagent'],
  clash: 'first-wins',
  layOut: (_, entries) => ({
    channel: {
      id: 'subagents',
      parts: partsByName(entries),
      separator: '\n\n',
      open: 'User-provided custom agents:\n',
    },
  }),
};

/** Even one that only the user may start. */
export function preloads({ status }: Part): boolean {
  return status !== 'dropped';
}

export function onSpawn(session: Session, callee: Callee, main: Assembly, past: Past): Assembly {
  const agent = skillDocument(callee.file);
  const tools = rawList(callee.file, 'tools').flatMap((each) => each.split(/\s*,\s*/));
  const lacks = (name: string, ...aliases: string[]): Switch | false =>
    !!agent.field('tools') &&
    !tools.some((tool) => ['*', name, ...aliases].includes(tool.toLowerCase())) &&
    withoutTool(callee, name);
  const assembly = asSubagent(main, guidedPrompt(callee), {
    instructions: scalarOf(agent.field(WITH_INSTRUCTIONS)?.value) !== true && {
      reason: msg('A subagent gets it only with `{0}: true`.', WITH_INSTRUCTIONS),
    },
    skills: lacks('skill'),
    subagents: lacks('task', 'agent', 'custom-agent'),
  });
  const names = stringsOf(agent.field('skills')?.value);
  return withPreloaded(
    assembly,
    skillsNamed(session, past, names, preloads).map((skill) => loadedBody(session, skill)),
  );
}
