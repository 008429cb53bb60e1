import { vendorPart, type Assembly, type Refusal, type Slot } from '../../model/assembly';
import * as paths from '../../files/paths';
import { t } from '../../i18n';
import type { Harness, Session } from '../../model/harness';
import { refusalsOf } from '../kit/config-faults';
import { isLinkLoop, unreadableCause } from '../../model/unreadable';
import { instructionsOf } from './instructions';
import { DEFAULT_NAME, homeOf, settingsOf, type Settings } from './settings';
import { catalogOf } from './skills';
import { systemOf } from './system';

const SLOTS: Slot[] = [
  { id: 'tools' },
  { id: 'system', role: 'system' },
  { id: 'skills', role: 'system' },
  { id: 'context', role: 'user' },
  { id: 'instructions', role: 'user' },
];

function assemble(session: Session): Assembly {
  const settings = settingsOf(session);
  const system = systemOf(session);
  const instructions = instructionsOf(session, settings);
  const trust = t(
    'The folder is assumed to be trusted. Until it is, its own settings, GEMINI.md files and skills are skipped.',
  );
  return {
    slots: SLOTS,
    channels: [
      system.channel,
      instructions.channel,
      { id: 'context', parts: [vendorPart('date, platform and folder tree')], separator: '\n' },
    ],
    causes: [...settings.causes, ...instructions.causes],
    refusals: [
      ...refusalsOf(settings.causes),
      ...system.refusals,
      ...loopRefusals(session, settings),
    ],
    assumptions: settings.assumesTrust ? [trust] : [],
    configFiles: settings.paths,
  };
}

/** It crashes on a link loop by a chosen name in the working folder, and passes over any other. */
function loopRefusals({ files, cwd }: Session, { chosenNames }: Settings): Refusal[] {
  const loops = chosenNames
    .map((name) => paths.join(cwd, name))
    .filter((path) => isLinkLoop(files, path));
  return refusalsOf(loops.map((path) => unreadableCause(path, { fault: 'link-loop' })));
}

export const gemini: Harness = {
  id: 'gemini',
  title: 'Gemini CLI',
  version: '0.72.0',
  verified: true,
  channelOrder: SLOTS.map(({ id }) => id),
  projectFolders: ['.gemini', '.agents'],
  instructionNames: [DEFAULT_NAME],
  loadsOnDemand: true,
  skillFields: [
    { name: 'name', type: 'string' },
    { name: 'description', type: 'string' },
  ],
  isMarkedBy: (names) => names.has('.gemini') || names.has(DEFAULT_NAME),
  homeOf,
  configuredNames: (session) => settingsOf(session).names.filter((name) => name !== DEFAULT_NAME),
  assemble,
  catalog: catalogOf,
};
