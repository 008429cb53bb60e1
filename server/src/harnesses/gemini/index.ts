import { vendorChannel } from '../../model/assembly';
import type { Harness } from '../../model/harness';
import { anyOf, fields, release, slotsOf } from '../kit/facts';
import { configOf, DEFAULT_NAME, homeOf } from './config';
import { instructionsOf, instructionSources } from './instructions';
import { layOut, skillSources } from './skills';
import { systemOf } from './system';

export const gemini: Harness = {
  id: 'gemini',
  title: 'Gemini CLI',
  releases: [release('0.72.0', { recorded: ['instructions', 'skill'] })],
  slots: [
    { id: 'tools' },
    ...slotsOf('system', 'system', 'skills'),
    ...slotsOf('user', 'context', 'instructions'),
  ],
  patterns: {
    instructions: [DEFAULT_NAME],
    skill: ['.gemini/skills/*/SKILL.md', '.agents/skills/*/SKILL.md'],
    command: ['.gemini/commands/**/*.toml'],
    subagent: ['.gemini/agents/*.md'],
    manifest: ['gemini-extension.json', '.gemini/extensions/**'],
  },
  skillFields: fields('string', 'name', 'description'),
  isMarkedBy: anyOf('.gemini', DEFAULT_NAME),
  homeOf,
  sources: (session, events) => [...instructionSources(session, events), ...skillSources(session)],
  catalog: { clash: 'first-wins', layOut },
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
