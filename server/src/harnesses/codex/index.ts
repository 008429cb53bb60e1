import type { Assembly, Refusal, Slot } from '../../model/assembly';
import { t } from '../../i18n';
import type { Harness, Session } from '../../model/harness';
import { refusalsOf } from '../kit/config-faults';
import { configOf, homeOf } from './config';
import { fallbackNames, instructionsOf, NAMES } from './instructions';
import { log } from './log';
import { catalog } from './skills';
import { systemOf } from './system';

const SLOTS: Slot[] = [
  { id: 'system', role: 'developer' },
  { id: 'skills', role: 'developer' },
  { id: 'instructions', role: 'user' },
  { id: 'context', role: 'user' },
  { id: 'tools' },
];

export const codex: Harness = {
  id: 'codex',
  title: 'Codex',
  version: '0.177.3',
  verified: true,
  isDefault: true,
  channelOrder: SLOTS.map(({ id }) => id),
  projectFolders: ['.codex', '.agents'],
  instructionNames: NAMES,
  loadsOnDemand: false,
  skillFields: [
    { name: 'name', type: 'string' },
    { name: 'description', type: 'string' },
    { name: 'metadata', type: 'map' },
  ],
  isMarkedBy: (names) => ['.codex', '.agents', ...NAMES].some((name) => names.has(name)),
  log,
  homeOf,
  configuredNames: (session) => fallbackNames(configOf(session)),
  assemble,
  catalog,
};

function assemble(session: Session): Assembly {
  const config = configOf(session);
  const system = systemOf(session, config);
  const { channel, budget } = instructionsOf(session, config);
  const causes = [...config.faults, ...system.faults];
  return {
    slots: SLOTS,
    channels: [...system.channels, channel],
    causes,
    refusals: [...missingHome(session), ...refusalsOf(causes)],
    budgets: [budget],
    configFiles: config.layers.map(({ file }) => file.path),
  };
}

function missingHome(session: Session): Refusal[] {
  const home = homeOf(session);
  if (!session.env.CODEX_HOME || session.files.isFolder(home)) return [];
  return [{ message: t('`CODEX_HOME` names {0}, which is not a folder.', home) }];
}
