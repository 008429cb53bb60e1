import { vendorChannel } from '../../model/assembly';
import type { Harness } from '../../model/harness';
import { anyOf, fields, recorded, slotsOf, words } from '../kit/facts';
import { layOut } from './catalog-layout';
import { configOf, homeOf } from './config';
import { hook } from './hook';
import { instructionsOf, instructionSources, NAMES } from './instructions';
import { log } from './log';
import { installedSources, mount } from './plugins';
import { program } from './program';
import { skillSources } from './skills';
import { onInvoke, onSpawn, SUBAGENTS, subagentSources } from './steps';
import { systemOf } from './system';
import { TOOLS } from './tools';

export const codex: Harness = {
  id: 'codex',
  title: 'Codex',
  releases: [recorded('codex', '0.177.3', ['instructions', 'skill', 'subagent', 'manifest'])],
  isDefault: true,
  assumedBy: 'AGENTS.md',
  slots: [
    ...slotsOf('developer', 'system', 'skills'),
    ...slotsOf('user', 'instructions', 'context'),
    { id: 'tools' },
    { id: 'subagents' },
  ],
  patterns: {
    instructions: NAMES,
    skill: ['.codex/skills/**/SKILL.md', '.agents/skills/**/SKILL.md'],
    command: ['.codex/prompts/*.md'],
    subagent: ['.codex/agents/**/*.toml'],
    manifest: ['.codex-plugin/plugin.json', '.agents/plugins/marketplace.json'],
    config: ['.codex/rules/*.rules'],
  },
  skillFields: [...fields('string', 'name', 'description'), ...fields('map', 'metadata')],
  isMarkedBy: anyOf('.codex', '.codex-plugin', '.agents', ...NAMES),
  builtInNames: words(
    'approvals new fork mention quit undo plugins imagegen openai-docs skill-creator skill-installer',
  ),
  log,
  program,
  homeOf,
  hook,
  sources: (session) => [
    ...instructionSources(session),
    ...skillSources(session),
    ...subagentSources(session),
    ...installedSources(session),
  ],
  mount,
  catalogs: [{ kinds: ['skill'], hasBudget: true, layOut }, SUBAGENTS],
  skillTool: () => ({ name: 'exec_command', parameter: 'cmd', takes: 'command' }),
  tools: TOOLS,
  builtInSubagents: () => words('default explorer worker'),
  onInvoke,
  onSpawn,
  assemble(session, found) {
    const notes = configOf(session).notes.copy();
    const { channel, budgets } = instructionsOf(session, found);
    const context = vendorChannel('context', 'environment context');
    return { channels: [systemOf(session, notes), channel, context], budgets, ...notes };
  },
};
