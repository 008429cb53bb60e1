import { vendorChannel, type Channel } from '../../model/assembly';
import type { Harness } from '../../model/harness';
import { anyOf, fields, release, slotsOf } from '../kit/facts';
import { bestOfEachFile } from '../kit/instruction-parts';
import { configOf } from './config';
import { instructionSources, NAMES } from './instructions';
import { namedFilesOf } from './named-files';
import { homeOf } from './places';
import { layOut, skillSources } from './skills';

export const opencode: Harness = {
  id: 'opencode',
  title: 'OpenCode',
  releases: [release('1.19.5', { recorded: ['instructions', 'skill'] })],
  slots: [...slotsOf('system', 'system', 'context', 'instructions', 'skills'), { id: 'tools' }],
  patterns: {
    // CONTEXT.md is a last resort, and most files of that name are not meant for an agent.
    instructions: NAMES.filter((name) => name !== 'CONTEXT.md'),
    skill: [
      '.opencode/{skill,skills}/**/SKILL.md',
      '.agents/skills/**/SKILL.md',
      '.claude/skills/**/SKILL.md',
    ],
    command: ['.opencode/{command,commands}/**/*.md'],
    subagent: ['.opencode/{agent,agents,mode,modes}/**/*.md'],
  },
  skillFields: fields('string', 'name', 'description'),
  isMarkedBy: anyOf('.opencode', 'opencode.json', 'opencode.jsonc'),
  homeOf,
  sources: (session, events) => [...instructionSources(session, events), ...skillSources(session)],
  catalog: { clash: 'unknown', layOut },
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
    const { assumptions } = namedFilesOf(session);
    return { channels: [system, instructions], ...configOf(session).notes, assumptions };
  },
};
