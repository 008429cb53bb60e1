import {
  vendorPart,
  type Assembly,
  type Channel,
  type ChannelId,
  type Slot,
} from '../../model/assembly';
import type { Harness, Session, SkillField } from '../../model/harness';
import { modelOf } from './budget';
import { instructionsOf } from './instructions';
import { log } from './log';
import { homeOf } from './places';
import { Settings } from './settings';
import { catalogOf } from './skills';

const NAMES = ['CLAUDE.md', 'CLAUDE.local.md'];

const fields = (type: SkillField['type'], ...names: string[]): SkillField[] =>
  names.map((name) => ({ name, type }));

const SLOTS: Slot[] = [
  { id: 'tools' },
  { id: 'system', role: 'system' },
  { id: 'instructions', role: 'user' },
  { id: 'context', role: 'user' },
  { id: 'skills', role: 'system', followsMessage: true },
];

/** These models take no system message within a conversation. */
const EARLY_MODEL = /claude-(?:3|[a-z]+-4(?!-[89]\b))/;
const EARLY_SLOTS: Slot[] = [
  { id: 'tools' },
  { id: 'system', role: 'system' },
  { id: 'context', role: 'user' },
  { id: 'skills', role: 'user' },
  { id: 'instructions', role: 'user' },
];

function vendorChannel(id: ChannelId, name: string): Channel {
  return { id, parts: [vendorPart(name)], separator: '\n' };
}

function assemble(session: Session): Assembly {
  const settings = new Settings(session);
  const { channel, causes, assumptions } = instructionsOf(session, settings);
  return {
    slots: EARLY_MODEL.test(modelOf(settings)) ? EARLY_SLOTS : SLOTS,
    channels: [
      vendorChannel('system', 'system prompt'),
      channel,
      vendorChannel('context', 'git status and environment'),
    ],
    causes: [...settings.causes, ...causes],
    assumptions,
    configFiles: settings.paths,
  };
}

export const claudeCode: Harness = {
  id: 'claude-code',
  title: 'Claude Code',
  version: '2.1.358',
  verified: true,
  channelOrder: SLOTS.map(({ id }) => id),
  projectFolders: ['.claude'],
  instructionNames: [...NAMES, 'AGENTS.md'],
  loadsOnDemand: true,
  skillFields: [
    ...fields('string', 'name', 'description', 'when_to_use', 'argument-hint', 'model', 'agent'),
    ...fields('boolean', 'disable-model-invocation', 'user-invocable', 'background'),
    ...fields('list', 'allowed-tools', 'disallowed-tools', 'arguments', 'paths'),
    ...fields('map', 'hooks'),
    { name: 'effort', type: 'string', values: ['low', 'medium', 'high', 'xhigh', 'max'] },
    { name: 'context', type: 'string', values: ['fork', 'inline'] },
    { name: 'shell', type: 'string', values: ['bash', 'powershell'] },
  ],
  isMarkedBy: (names) => ['.claude', ...NAMES].some((name) => names.has(name)),
  log,
  homeOf,
  assemble,
  catalog: catalogOf,
};
