import * as paths from '../../files/paths';
import { t } from '../../i18n';
import { vendorChannel, vendorPart } from '../../model/assembly';
import { bodyPart } from '../../model/conversation';
import type { Harness } from '../../model/harness';
import { anyOf, fields, release, slotsOf } from '../kit/facts';
import { asSubagent } from '../kit/subagents';
import { configOf, SETTING_NAMES } from './config';
import { globMatcher, instructionsOf, instructionSources, onRead } from './instructions';
import { CATALOGS, listedSources } from './listed';

export const copilotVscode: Harness = {
  id: 'copilot-vscode',
  title: 'Copilot in VS Code',
  releases: [
    release('1.114.0', { source: ['instructions', 'rule', 'skill', 'command', 'subagent'] }),
  ],
  slots: [
    ...slotsOf('system', 'system', 'instructions', 'skills', 'subagents'),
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
      ...fields('list', 'tools'),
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
  sources: (session) => [...instructionSources(session), ...listedSources(session)],
  catalogs: CATALOGS,
  onRead,
  onSpawn: (_, callee, main) =>
    asSubagent(
      main,
      { parts: [vendorPart('system prompt'), bodyPart(callee)], separator: '\n\n' },
      {},
    ),
  globMatcher,
  assemble(session, found) {
    const config = configOf(session);
    const notes = config.notes.copy();
    notes.assumptions.push(
      t('This is what VS Code hands to the Copilot extension. How that frames it is not modelled.'),
    );
    const linked = 'chat.includeReferencedInstructions';
    if (config.isOn(linked))
      notes.assumptions.push(t('`{0}` is set, and is not modelled.', linked));
    return {
      channels: [vendorChannel('system', 'system prompt'), instructionsOf(session, found)],
      ...notes,
    };
  },
};
