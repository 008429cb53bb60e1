import { isSent, type Assembly, type Refusal, type Slot } from '../../model/assembly';
import * as paths from '../../files/paths';
import { sentences } from '../../i18n';
import type { Choice, Harness, Session, Variant } from '../../model/harness';
import { catalog } from './catalog';
import { CANDIDATES, candidatesOf, LOCAL_CANDIDATES } from './chain';
import { compositionOf, profileFolder } from './composition';
import { homeOf, VERSION } from './home';
import { instructionsConfig, instructionsOf } from './instructions';
import { log } from './log';
import { PATCH_FILE } from './patches';
import { presetGaps, whyUnscanned } from './preset-gaps';
import { presetFolders, presetIds } from './presets';
import { PROFILES } from './shipped';
import { contextChannel, systemChannel, toolsChannel } from './system';
import { variablesOf } from './variables';

const INSTRUCTION_NAMES = [...CANDIDATES, ...LOCAL_CANDIDATES];

const SLOTS: Slot[] = [
  { id: 'system', role: 'system' },
  { id: 'instructions', role: 'user', followsMessage: true },
  { id: 'context', role: 'user', followsMessage: true },
  { id: 'skills', role: 'user', followsMessage: true },
  { id: 'tools' },
];

export const dsh: Harness = {
  id: 'dsh',
  title: 'dsh',
  version: VERSION,
  verified: true,
  channelOrder: SLOTS.map(({ id }) => id),
  isDefault: true,
  isMarkedBy: (names) => ['.dsh', 'AGENTS.md', '.agents'].some((name) => names.has(name)),
  projectFolders: ['.dsh', '.agents'],
  instructionNames: INSTRUCTION_NAMES,
  loadsOnDemand: true,
  needsTriggerFirst: true,
  skillFields: [
    { name: 'name', type: 'string' },
    { name: 'description', type: 'string' },
    { name: 'whenToUse', type: 'string' },
    { name: 'disable-model-invocation', type: 'boolean' },
    { name: 'user-invocable', type: 'boolean' },
    { name: 'metadata', type: 'map' },
  ],
  options: { profile: PROFILES, preset: [] },
  log,
  homeOf,
  assemble,
  catalog,
  choices,
  variants,
  skillPlaces: (session) =>
    presetFolders(session.files, homeOf(session)).map(({ path }) => paths.child(path, 'skills')),
  whyUnscanned,
  configuredNames: (session) =>
    candidatesOf(instructionsConfig(compositionOf(session))).filter(
      (name) => !INSTRUCTION_NAMES.includes(name),
    ),
};

function assemble(session: Session): Assembly {
  const composition = compositionOf(session);
  const { causes, refusals, assumptions, configFiles } = composition.report;
  const inputs = variablesOf(session, composition);
  const system = systemChannel(session, composition, inputs);
  const { channel: instructions, budget } = instructionsOf(session, composition);
  const failures = system.parts
    .filter(isSent)
    .flatMap((part) => part.causes ?? [])
    .filter(({ severity }) => severity === 'error')
    .map(({ at, reason, advice }): Refusal => ({ at, message: sentences(reason, advice) }));
  return {
    slots: SLOTS,
    channels: [system, instructions, contextChannel(composition), toolsChannel(composition)],
    causes: [...causes, ...presetGaps(session, composition, instructions.parts.length > 0)],
    refusals: [...refusals, ...failures],
    budgets: budget ? [budget] : [],
    assumptions,
    inputs,
    configFiles,
  };
}

function choices(session: Session): Choice[] {
  const { profile, preset } = compositionOf(session);
  const profiles = { option: 'profile', values: PROFILES, selected: profile };
  if (!preset) return [profiles];
  const values = new Set([...presetIds(presetFolders(session.files, homeOf(session))), preset.id]);
  return [profiles, { option: 'preset', values: [...values], selected: preset.id }];
}

/** A preset's files are judged under that preset, and a profile's patch under that profile. */
function variants(session: Session): Variant[] {
  const { files, options } = session;
  const home = homeOf(session);
  const presets = presetFolders(files, home)
    .filter(({ flaw }) => !flaw)
    .map(({ id, path }) => ({ options: { profile: 'web', preset: id }, folder: path }));
  const profiles = PROFILES.filter((profile) => profile !== (options.profile || 'web'))
    .map((profile) => ({ options: { profile }, folder: profileFolder(home, profile) }))
    .filter(({ folder }) => files.exists(paths.child(folder, PATCH_FILE)));
  return [...presets, ...profiles];
}
