import { vendorChannel, type Channel } from '../../model/assembly';
import type { Harness } from '../../model/harness';
import { anyOf, fields, recorded, slotsOf } from '../kit/facts';
import { bestOfEachFile } from '../kit/instruction-parts';
import { COMMANDS, commandSources, onInvoke } from './commands';
import { configOf } from './config';
import { hook } from './hook';
import { instructionSources, NAMES, onRead } from './instructions';
import { namedFilesOf } from './named-files';
import { homeOf } from './places';
import { layOut, skillSources } from './skills';
import { builtInSubagents, onSpawn, SUBAGENTS, subagentSources } from './subagents';
import { TOOLS } from './tools';

export const opencode: Harness = {
  id: 'opencode',
  title: 'OpenCode',
  releases: [recorded('opencode', '1.19.5', ['instructions', 'skill', 'subagent', 'command'])],
  slots: [
    ...slotsOf('system', 'system', 'context', 'instructions', 'skills'),
    { id: 'tools' },
    { id: 'subagents' },
    { id: 'commands' },
  ],
  patterns: {
    // CONTEXT.md is a last resort, and most files of that name are not meant for an agent.
    instructions: NAMES.filter((name) => name !== 'CONTEXT.md'),
    skill: [
      '.opencode/{skill,skills}/**/SKILL.md',
      '.agents/skills/**/SKILL.md',
      '.claude/skills/**/SKILL.md',
    ],
    command: ['.opencode/{command,commands}/**/*.md'],
    subagent: ['.opencode/{agent,agents}/**/*.md'],
    config: ['.opencode/{mode,modes}/*.md'],
  },
  skillFields: fields('string', 'name', 'description'),
  otherFields: {
    subagent: [
      { name: 'mode', type: 'string', values: ['subagent', 'primary', 'all'] },
      ...fields('string', 'description', 'model', 'temperature', 'steps', 'color'),
      ...fields('boolean', 'disable', 'hidden'),
      ...fields('map', 'tools', 'permission'),
    ],
    command: [
      ...fields('string', 'description', 'agent', 'model'),
      ...fields('boolean', 'subtask'),
    ],
  },
  isMarkedBy: anyOf('.opencode', 'opencode.json', 'opencode.jsonc'),
  homeOf,
  hook,
  sources: (session) => [
    ...instructionSources(session),
    ...skillSources(session),
    ...subagentSources(session),
    ...commandSources(session),
  ],
  catalogs: [{ kinds: ['skill'], clash: 'unknown', layOut }, SUBAGENTS, COMMANDS],
  onRead,
  skillTool: () => ({ name: 'skill', parameter: 'name', takes: 'name' }),
  tools: TOOLS,
  builtInSubagents,
  // In a skill, only where the user types its name.
  placeholdersOf: (_, { kind }) => (kind === 'subagent' ? [] : ['$ARGUMENTS', '!`']),
  onInvoke,
  onSpawn,
  assemble(session, found) {
    const system = vendorChannel('system', 'system prompt', 'environment');
    // Each path has one part, at the first place where it is read.
    const all = found.map(({ part }) => part);
    const best = bestOfEachFile(all);
    const instructions: Channel = {
      id: 'instructions',
      parts: all.filter((part) => best.has(part)),
      separator: '\n',
    };
    const { notes } = configOf(session);
    const { causes, assumptions, unchecked } = namedFilesOf(session);
    return {
      channels: [system, instructions],
      ...notes,
      causes: [...notes.causes, ...causes],
      assumptions,
      unchecked,
    };
  },
};
