import type { Assembly, Slot } from '../../model/assembly';
import * as paths from '../../files/paths';
import { t } from '../../i18n';
import type { Choice, Harness, Session } from '../../model/harness';
import { refusalsOf } from '../kit/config-faults';
import { MANIFEST_FILE, readAgentConfig, readManifest } from './config';
import { catalog } from './skills';
import { misspeltNames, outsideParts, systemParts } from './system';
import {
  AGENT_FILE,
  DEFAULT_FILES,
  homeOf,
  homeWorkspaces,
  looksLikeWorkspace,
  workspaceOf,
} from './workspace';

const SLOTS: Slot[] = [
  { id: 'system', role: 'system' },
  { id: 'skills', role: 'system' },
];

export const qwenpaw: Harness = {
  id: 'qwenpaw',
  title: 'QwenPaw',
  version: '1.1.9b1',
  verified: true,
  channelOrder: SLOTS.map(({ id }) => id),
  isMarkedBy: (names) => looksLikeWorkspace((name) => names.has(name)),
  projectFolders: [],
  instructionNames: DEFAULT_FILES,
  loadsOnDemand: false,
  skillFields: [
    { name: 'name', type: 'string' },
    { name: 'description', type: 'string' },
    { name: 'metadata', type: 'map' },
  ],
  homeOf,
  assemble,
  catalog,
  choices,
  // A workspace in the home is judged as itself, whatever the working folder.
  variants: (session) =>
    homeWorkspaces(session)
      .filter(({ folder }) => folder !== workspaceOf(session))
      .map(({ agent, folder }) => ({ options: { agent }, folder })),
};

function assemble(session: Session): Assembly {
  const { files } = session;
  const workspace = workspaceOf(session);
  if (workspace === undefined) {
    const reason = t(
      'This folder is not a QwenPaw workspace: it has no `agent.json`, nor SOUL.md beside PROFILE.md.',
    );
    const parts = outsideParts(session, reason);
    return { channels: [{ id: 'system', parts, separator: '' }], assumptions: [reason] };
  }
  const config = readAgentConfig(files, workspace);
  return {
    slots: SLOTS,
    channels: [{ id: 'system', parts: systemParts(session, workspace, config), separator: '' }],
    causes: [
      ...config.causes,
      ...misspeltNames(session, workspace, config),
      ...readManifest(files, workspace).causes,
    ],
    refusals: refusalsOf(config.causes),
    configFiles: [AGENT_FILE, MANIFEST_FILE]
      .map((name) => paths.child(workspace, name))
      .filter((path) => files.exists(path)),
  };
}

function choices(session: Session): Choice[] {
  const agents = homeWorkspaces(session).map(({ agent }) => agent);
  if (agents.length === 0) return [];
  return [{ option: 'agent', values: ['', ...agents], selected: session.options.agent ?? '' }];
}
