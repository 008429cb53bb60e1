import * as paths from '../../files/paths';
import { sentences } from '../../i18n';
import { isSent, type Assembly } from '../../model/assembly';
import type { Choice, Harness, Variant } from '../../model/harness';
import type { Session } from '../../model/session';
import type { Found } from '../../model/source';
import { afterMessage, anyOf, fields, release, slotsOf } from '../kit/facts';
import { layOut, skillSources } from './catalog';
import { instructionSources, NAMES } from './chain';
import { compositionOf, profileFolder } from './composition';
import { homeOf } from './home';
import { instructionsOf } from './instructions';
import { log } from './log';
import { PATCH_FILE } from './patches';
import { warnOfGaps } from './preset-gaps';
import { presetFolders, presetIds } from './presets';
import { PROFILES } from './shipped';
import { contextChannel, systemChannel, toolsChannel } from './system';
import { variablesOf } from './variables';

export const dsh: Harness = {
  id: 'dsh',
  title: 'dsh',
  releases: [release('0.1.0-rc.8', { recorded: ['instructions', 'skill', 'config'] })],
  isDefault: true,
  slots: [
    { id: 'system', role: 'system' },
    ...slotsOf('user', 'instructions', 'context', 'skills').map(afterMessage),
    { id: 'tools' },
  ],
  patterns: {
    instructions: NAMES,
    skill: ['.dsh/skills/*/SKILL.md', '.agents/skills/*/SKILL.md'],
    config: ['cordis.patch.yml', 'agent.cordis.yml'],
  },
  isMarkedBy: anyOf('.dsh', 'AGENTS.md', '.agents'),
  needsTriggerFirst: true,
  skillFields: [
    ...fields('string', 'name', 'description', 'whenToUse'),
    ...fields('boolean', 'disable-model-invocation', 'user-invocable'),
    ...fields('map', 'metadata'),
  ],
  options: { profile: PROFILES, preset: [] },
  log,
  homeOf,
  sources: (session, events) => [...instructionSources(session, events), ...skillSources(session)],
  catalog: { clash: 'first-wins', layOut },
  assemble,
  choices,
  variants,
};

function assemble(session: Session, found: readonly Found[]): Assembly {
  const composition = compositionOf(session);
  const notes = composition.notes.copy();
  const inputs = variablesOf(session, composition);
  const system = systemChannel(session, composition, inputs);
  const { channel, budgets } = instructionsOf(composition, found);
  const faults = system.parts.filter(isSent).flatMap(({ causes = [] }) => causes);
  for (const { severity, at, reason, advice } of faults) {
    if (severity === 'error') notes.refusals.push({ at, message: sentences(reason, advice) });
  }
  warnOfGaps(session, found.length > 0, notes);
  const channels = [system, channel, contextChannel(composition), toolsChannel(composition)];
  return { channels, budgets, inputs, ...notes };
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
