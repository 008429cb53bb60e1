import { vendorChannel } from '../../model/assembly';
import type { Harness } from '../../model/harness';
import { anyOf, fields, recorded, slotsOf, words } from '../kit/facts';
import { commandHook } from '../kit/hooks';
import { COMMANDS, commandSources, onInvoke } from './commands';
import { configOf, DEFAULT_NAME, homeOf } from './config';
import { installedSources, mount } from './extensions';
import { instructionsOf, instructionSources, onRead } from './instructions';
import { layOut, skillSources } from './skills';
import { onSpawn, SUBAGENT_SHAPES, SUBAGENTS, subagentSources } from './subagents';
import { systemOf } from './system';
import { TOOLS } from './tools';

export const gemini: Harness = {
  id: 'gemini',
  title: 'Gemini CLI',
  releases: [
    recorded('gemini', '0.72.0', ['instructions', 'skill', 'subagent', 'command', 'manifest']),
  ],
  slots: [
    { id: 'tools' },
    ...slotsOf('system', 'system', 'subagents', 'skills'),
    ...slotsOf('user', 'context', 'instructions', 'commands'),
  ],
  patterns: {
    instructions: [DEFAULT_NAME],
    skill: ['.gemini/skills/*/SKILL.md', '.agents/skills/*/SKILL.md'],
    command: ['.gemini/commands/**/*.toml'],
    subagent: ['.gemini/agents/*.md'],
    manifest: ['gemini-extension.json'],
  },
  skillFields: fields('string', 'name', 'description'),
  otherFields: { subagent: fields('string', ...Object.keys(SUBAGENT_SHAPES)) },
  isMarkedBy: anyOf('.gemini', 'gemini-extension.json', DEFAULT_NAME),
  builtInNames: words('about auth chat compress directory extensions restore settings stats tools'),
  namesSetting: { file: '.gemini/settings.json', key: ['context', 'fileName'] },
  homeOf,
  hook: commandHook('settings.json', 'AfterTool', 'write_file|replace'),
  sources: (session) => [
    ...instructionSources(session),
    ...skillSources(session),
    ...subagentSources(session),
    ...commandSources(session),
    ...installedSources(session),
  ],
  mount,
  catalogs: [{ kinds: ['skill'], clash: 'first-wins', layOut }, SUBAGENTS, COMMANDS],
  onRead,
  skillTool: () => ({ name: 'activate_skill', parameter: 'name', takes: 'name' }),
  tools: TOOLS,
  builtInSubagents: () => words('browser_agent cli_help codebase_investigator generalist'),
  placeholdersOf: (_, { kind }) => (kind === 'command' ? ['{{args}}'] : []),
  onInvoke,
  onSpawn,
  assemble(session, found) {
    const notes = configOf(session).notes.copy();
    const channels = [
      systemOf(session, notes),
      instructionsOf(session, found, notes),
      vendorChannel('context', 'date, platform and folder tree'),
    ];
    return { channels, ...notes };
  },
};
