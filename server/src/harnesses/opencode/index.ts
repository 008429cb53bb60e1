import { vendorPart, type Assembly, type Slot } from '../../model/assembly';
import type { Harness, Session } from '../../model/harness';
import { configOf } from './config';
import { instructionsOf, NAMES } from './instructions';
import { namedFilesOf } from './named-files';
import { claudeFilesOffBy, homeOf } from './places';
import { catalog } from './skills';

const MARKS = ['.opencode', 'opencode.json', 'opencode.jsonc'];

const SLOTS: Slot[] = [
  { id: 'system', role: 'system' },
  { id: 'context', role: 'system' },
  { id: 'instructions', role: 'system' },
  { id: 'skills', role: 'system' },
  { id: 'tools' },
];

export const opencode: Harness = {
  id: 'opencode',
  title: 'OpenCode',
  version: '1.19.5',
  verified: true,
  channelOrder: SLOTS.map(({ id }) => id),
  projectFolders: ['.opencode', '.agents', '.claude'],
  // CONTEXT.md is a last resort, and most files of that name are not meant for an agent.
  instructionNames: NAMES.filter((name) => name !== 'CONTEXT.md'),
  loadsOnDemand: true,
  onDemandNames: (session) =>
    NAMES.filter((name) => name !== 'CLAUDE.md' || !claudeFilesOffBy(session)),
  skillFields: [
    { name: 'name', type: 'string' },
    { name: 'description', type: 'string' },
  ],
  isMarkedBy: (names) => MARKS.some((name) => names.has(name)),
  homeOf,
  assemble,
  catalog,
};

function assemble(session: Session): Assembly {
  const config = configOf(session);
  const named = namedFilesOf(session, config);
  return {
    slots: SLOTS,
    channels: [
      {
        id: 'system',
        parts: [vendorPart('system prompt'), vendorPart('environment')],
        separator: '\n',
      },
      instructionsOf(session, named),
    ],
    causes: config.causes,
    refusals: config.refusals,
    assumptions: named.assumptions,
    configFiles: config.layers.flatMap(({ file }) => file?.path ?? []),
  };
}
