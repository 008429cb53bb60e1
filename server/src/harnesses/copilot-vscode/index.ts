import * as paths from '../../files/paths';
import { t } from '../../i18n';
import { vendorChannel } from '../../model/assembly';
import type { Harness } from '../../model/harness';
import type { Kind } from '../../model/kinds';
import { anyOf, fields, recorded, release, slotsOf, words } from '../kit/facts';
import { configOf, isCurrent, RECORDED, SETTING_NAMES } from './config';
import { instructionsOf, instructionSources, onRead } from './instructions';
import { onInvoke, PROMPT_LIST, promptSources } from './invoking';
import { globMatcher, indexOf, ruleSources } from './rules';
import { SKILL_LIST } from './skill-list';
import { hasSkillTool, skillSources } from './skills';
import { onSpawn, SUBAGENT_LIST, subagentSources } from './subagents';
import { TOOLS } from './tools';

const KINDS: Kind[] = ['instructions', 'rule', 'skill', 'command', 'subagent'];

export const copilotVscode: Harness = {
  id: 'copilot-vscode',
  title: 'Copilot in VS Code',
  releases: [recorded('copilot-vscode', RECORDED, KINDS), release('1.114.0', { source: KINDS })],
  slots: [
    ...slotsOf('system', 'system', 'context', 'skills', 'subagents', 'instructions'),
    ...slotsOf('user', 'commands'),
  ],
  patterns: {
    instructions: ['.github/copilot-instructions.md', 'AGENTS.md', 'CLAUDE.md', 'CLAUDE.local.md'],
    rule: ['.github/instructions/**/*.instructions.md', '.claude/rules/**/*.md'],
    skill: ['.github', '.agents', '.claude'].map((folder) => `${folder}/skills/*/SKILL.md`),
    command: ['.github/prompts/*.prompt.md'],
    subagent: ['.github/agents/**/*.md', '.claude/agents/**/*.md'],
    config: ['.github/chatmodes/*.chatmode.md'],
  },
  skillFields: [
    ...fields('string', 'name', 'description', 'argument-hint'),
    ...fields('boolean', 'disable-model-invocation', 'user-invocable'),
  ],
  otherFields: {
    rule: fields('string', 'applyTo', 'description'),
    command: [
      ...fields('string', 'name', 'description', 'agent', 'model', 'argument-hint'),
      ...fields('list', 'tools'),
    ],
    subagent: [
      ...fields('string', 'name', 'description', 'model', 'argument-hint'),
      ...fields('list', 'tools', 'agents', 'handoffs'),
      ...fields('boolean', 'disable-model-invocation'),
    ],
  },
  editorSettings: SETTING_NAMES,
  isMarkedBy: anyOf(
    ...['copilot-instructions.md', 'instructions', 'skills', 'agents', 'prompts'].map(
      (name) => `.github/${name}`,
    ),
  ),
  homeOf: ({ home }) => paths.child(home, '.copilot'),
  sources: (session) => [
    ...ruleSources(session),
    ...instructionSources(session),
    ...skillSources(session),
    ...subagentSources(session),
    ...promptSources(session),
  ],
  catalogs: [SKILL_LIST, SUBAGENT_LIST, PROMPT_LIST],
  onRead,
  skillTool: (session) =>
    hasSkillTool(session)
      ? { name: 'skill', parameter: 'skill', takes: 'name' }
      : { name: 'read_file', parameter: 'filePath', takes: 'path' },
  tools: TOOLS,
  builtInSubagents: () => words('agent ask edit Explore Plan'),
  onInvoke,
  onSpawn,
  globMatcher,
  assemble(session, found) {
    const notes = configOf(session).notes.copy();
    notes.assumptions.push(
      t(
        "The request is taken to fit the model's window. If it does not, attached files are left out in silence.",
      ),
    );
    if (!isCurrent(session)) {
      notes.assumptions.push(
        t(
          'The Copilot extension of this release was not read. Its framing is taken from {0}.',
          RECORDED,
        ),
      );
    }
    if (configOf(session).isOn('chat.useNestedAgentsMdFiles')) {
      notes.assumptions.push(
        t(
          'Nested AGENTS.md files are listed in no fixed order, and not if a search would skip them.',
        ),
      );
    }
    if (found.some(({ part }) => part.when)) {
      notes.assumptions.push(
        t(
          'A file that is read is taken to be attached to the request. When the model reads one by itself, no rule is added.',
        ),
      );
    }
    return {
      channels: [
        vendorChannel('system', 'system prompt'),
        indexOf(session, found),
        instructionsOf(session, found),
      ],
      ...notes,
    };
  },
};
