import { t } from '../../i18n';
import { vendorChannel } from '../../model/assembly';
import type { Harness } from '../../model/harness';
import { anyOf, fields, recorded, slotsOf, words } from '../kit/facts';
import { configOf, homeOf } from './config';
import { hook } from './hook';
import { instructionsOf, instructionSources, onRead } from './instructions';
import { log } from './log';
import { installedSources, mount } from './plugins';
import { globMatcher } from './rules';
import { layOut, loadedBody, skillSources } from './skills';
import { onSpawn, preloads, SUBAGENTS, subagentSources } from './subagents';
import { TOOLS } from './tools';

export const copilot: Harness = {
  id: 'copilot',
  title: 'Copilot CLI',
  releases: [
    recorded('copilot', '1.0.102', [
      'instructions',
      'rule',
      'skill',
      'command',
      'subagent',
      'manifest',
    ]),
  ],
  slots: [
    { id: 'tools' },
    { id: 'subagents' },
    ...slotsOf('system', 'system', 'skills', 'instructions'),
  ],
  patterns: {
    instructions: ['.github/copilot-instructions.md', 'AGENTS.md', 'CLAUDE.md', 'GEMINI.md'],
    rule: ['.github/instructions/**/*.instructions.md', '.claude/rules/**/*.md'],
    skill: ['.github', '.agents', '.claude'].map((folder) => `${folder}/skills/**/SKILL.md`),
    command: ['.claude/commands/**/*.md'],
    subagent: ['.github/agents/**/*.md', '.claude/agents/**/*.md'],
    manifest: ['.github/plugin/{plugin,marketplace}.json'],
  },
  skillFields: [
    ...fields('string', 'name', 'description', 'argument-hint'),
    ...fields('boolean', 'disable-model-invocation', 'user-invocable'),
    ...fields('list', 'allowed-tools'),
  ],
  otherFields: {
    rule: [
      ...fields('string', 'applyTo', 'description'),
      { name: 'excludeAgent', type: 'string', values: ['coding-agent', 'code-review'] },
    ],
    subagent: [
      ...fields('string', 'name', 'description', 'model'),
      ...fields('list', 'tools', 'skills'),
      ...fields('boolean', 'disable-model-invocation', 'include-custom-instructions'),
    ],
  },
  isCollectionDefault: true,
  isMarkedBy: anyOf(
    ...['copilot-instructions.md', 'instructions', 'skills', 'agents', 'plugin'].map(
      (name) => `.github/${name}`,
    ),
  ),
  builtInNames: words('agent delegate fleet instructions session share explain fix tests'),
  log,
  homeOf,
  hook,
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
  skillTool: () => ({ name: 'skill', parameter: 'skill', takes: 'name' }),
  tools: TOOLS,
  builtInSubagents: () =>
    words('code-review explore general-purpose research rubber-duck security-review task'),
  preloads,
  onInvoke: (session, callee) => [loadedBody(session, callee)],
  onSpawn,
  globMatcher,
  assemble(session, found) {
    const notes = configOf(session).notes.copy();
    const more = 'COPILOT_CUSTOM_INSTRUCTIONS_DIRS';
    if (session.env[more]) notes.assumptions.push(t('`{0}` is set, and is not modelled.', more));
    return {
      channels: [vendorChannel('system', 'system prompt'), instructionsOf(found)],
      ...notes,
    };
  },
};
