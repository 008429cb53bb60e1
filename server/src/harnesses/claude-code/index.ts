import { vendorChannel, type Slot } from '../../model/assembly';
import type { Harness } from '../../model/harness';
import { afterMessage, anyOf, fields, slotsOf, words } from '../kit/facts';
import { commandHook } from '../kit/hooks';
import { placeholdersOf } from './body';
import { configOf } from './config';
import { instructionsOf, instructionSources } from './instructions';
import { onInvoke } from './invoking';
import { layOut } from './listing';
import { log } from './log';
import { homeOf } from './places';
import { installedSources, mount } from './plugins';
import { program } from './program';
import { onRead } from './reading';
import { RELEASES, signsOf } from './releases';
import { globMatcher } from './scope';
import { RESERVED_NAMES } from './shipped';
import { skillSources } from './skills';
import { onSpawn, preloads, SUBAGENTS, subagentSources } from './subagents';
import { TOOLS } from './tools';

const HEAD: Slot[] = [{ id: 'tools' }, { id: 'system', role: 'system' }];

/** These models take no system message within a conversation. */
const EARLY_MODEL = /claude-(?:3|[a-z]+-4(?!-[89]\b))/;
const EARLY_SLOTS = [...HEAD, ...slotsOf('user', 'context', 'subagents', 'skills', 'instructions')];

export const claudeCode: Harness = {
  id: 'claude-code',
  title: 'Claude Code',
  releases: RELEASES,
  signs: signsOf,
  slots: [
    ...HEAD,
    ...slotsOf('user', 'instructions', 'context'),
    ...slotsOf('system', 'subagents', 'skills').map(afterMessage),
  ],
  patterns: {
    instructions: ['CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md'],
    rule: ['.claude/rules/**/*.md'],
    skill: ['.claude/skills/*/SKILL.md'],
    command: ['.claude/commands/**/*.md'],
    subagent: ['.claude/agents/**/*.md'],
    manifest: ['.claude-plugin/{plugin,marketplace}.json'],
    config: ['.claude/output-styles/*.md', '.mcp.json'],
  },
  skillFields: [
    ...fields('string', 'name', 'description', 'when_to_use', 'argument-hint', 'model', 'agent'),
    ...fields('boolean', 'disable-model-invocation', 'user-invocable', 'background'),
    ...fields('list', 'allowed-tools', 'disallowed-tools', 'arguments', 'paths'),
    ...fields('map', 'hooks'),
    { name: 'effort', type: 'string', values: ['low', 'medium', 'high', 'xhigh', 'max'] },
    { name: 'context', type: 'string', values: ['fork', 'inline'] },
    { name: 'shell', type: 'string', values: ['bash', 'powershell'] },
  ],
  otherFields: {
    rule: fields('list', 'paths'),
    subagent: [
      ...fields('string', 'name', 'description', 'model', 'color'),
      ...fields('list', 'tools', 'disallowedTools', 'skills', 'mcpServers'),
      ...fields('boolean', 'omitClaudeMd', 'background'),
      ...fields('map', 'hooks'),
      { name: 'memory', type: 'string', values: ['user', 'project', 'local'] },
    ],
  },
  isCollectionDefault: true,
  isMarkedBy: anyOf('.claude', '.claude-plugin', 'CLAUDE.md', 'CLAUDE.local.md'),
  builtInNames: new Set([
    ...RESERVED_NAMES,
    ...words('cost review goal reload-plugins schedule vim keybindings'),
  ]),
  log,
  program,
  homeOf,
  hook: commandHook('settings.json', 'PostToolUse', 'Write|Edit|MultiEdit'),
  sources: (session) => [
    ...instructionSources(session),
    ...skillSources(session),
    ...subagentSources(session),
    ...installedSources(session),
  ],
  mount,
  catalogs: [
    { kinds: ['skill', 'command'], clash: 'first-wins', hasBudget: true, layOut },
    SUBAGENTS,
  ],
  onRead,
  skillTool: () => ({ name: 'Skill', parameter: 'skill', takes: 'name' }),
  tools: TOOLS,
  builtInSubagents: () =>
    words('claude claude-code-guide Explore fork general-purpose Plan statusline-setup'),
  preloads,
  placeholdersOf,
  onInvoke,
  onSpawn,
  globMatcher,
  assemble(session, found) {
    const config = configOf(session);
    const notes = config.notes.copy();
    const channels = [
      vendorChannel('system', 'system prompt'),
      instructionsOf(session, found, notes),
      vendorChannel('context', 'git status and environment'),
    ];
    return { channels, slots: EARLY_MODEL.test(config.model) ? EARLY_SLOTS : undefined, ...notes };
  },
};
