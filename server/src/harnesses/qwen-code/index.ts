import { vendorChannel } from '../../model/assembly';
import type { Harness } from '../../model/harness';
import { anyOf, fields, recorded, slotsOf, words } from '../kit/facts';
import { configOf, homeOf } from './config';
import { globMatcher, instructionsOf, instructionSources, NAMES } from './instructions';
import { onRead } from './reading';
import { layOut, onInvoke, placeholdersOf, skillSources } from './skills';
import { onSpawn, SUBAGENTS, subagentSources } from './subagents';
import { TOOLS } from './tools';

export const qwenCode: Harness = {
  id: 'qwen-code',
  title: 'Qwen Code',
  releases: [
    recorded('qwen-code', '0.24.4', ['instructions', 'rule', 'skill', 'command', 'subagent']),
  ],
  slots: [
    { id: 'tools' },
    { id: 'subagents' },
    ...slotsOf('system', 'system', 'instructions'),
    ...slotsOf('user', 'skills', 'context'),
  ],
  patterns: {
    instructions: NAMES,
    rule: ['.qwen/rules/**/*.md'],
    skill: ['.qwen/skills/*/SKILL.md', '.agents/skills/*/SKILL.md'],
    command: ['.qwen/commands/**/*.{md,toml}'],
    subagent: ['.qwen/agents/*.md'],
    config: ['qwen-extension.json', '.qwen/extensions/**'],
  },
  skillFields: [
    ...fields('string', 'name', 'description', 'when_to_use', 'argument-hint', 'model'),
    ...fields('boolean', 'disable-model-invocation', 'user-invocable'),
    ...fields('list', 'paths'),
  ],
  otherFields: {
    rule: fields('list', 'paths'),
    subagent: [
      ...fields('string', 'name', 'description', 'model'),
      ...fields('list', 'tools', 'disallowedTools'),
    ],
  },
  isMarkedBy: anyOf('.qwen', 'QWEN.md'),
  homeOf,
  sources: (session) => [
    ...instructionSources(session),
    ...skillSources(session),
    ...subagentSources(session),
  ],
  catalogs: [
    { kinds: ['skill', 'command'], clash: 'first-wins', hasBudget: true, layOut },
    SUBAGENTS,
  ],
  onRead,
  skillTool: () => ({ name: 'skill', parameter: 'skill', takes: 'name' }),
  tools: TOOLS,
  builtInSubagents: () => words('Explore general-purpose statusline-setup'),
  placeholdersOf,
  onInvoke,
  onSpawn,
  globMatcher,
  assemble(session, found) {
    const notes = configOf(session).notes.copy();
    const channels = [
      vendorChannel('system', 'system prompt'),
      instructionsOf(session, found, notes.causes),
      vendorChannel('context', 'date, platform and folder tree'),
    ];
    return { channels, ...notes };
  },
};
