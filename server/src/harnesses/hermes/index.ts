import { msg, t } from '../../i18n';
import {
  isSent,
  vendorChannel,
  vendorPart,
  type Assembly,
  type Channel,
  type Part,
} from '../../model/assembly';
import type { Choice, Harness, Variant } from '../../model/harness';
import type { Session } from '../../model/session';
import type { Found } from '../../model/source';
import type { Allowance } from '../kit/budgets';
import { foundIn } from '../kit/discovery';
import { anyOf, fields, slotsOf } from '../kit/facts';
import { configOf } from './config';
import { contextFilesOf } from './context-files';
import { ALL_NAMES, instructionSources, OWN_NAMES } from './context-kinds';
import { layOut } from './listing';
import { log } from './log';
import { homeOf, profileOf, profilesOf } from './profiles';
import { isLater, RECORDED, RELEASES, signsOf } from './releases';
import { scanned } from './scan';
import { capOf, capped, checkWindow } from './size-cap';
import { onInvoke, placeholdersOf } from './skill-view';
import { skillSources } from './skills';
import { onRead } from './steps';
import { TOOLS } from './tools';

const RECORDED_SLOTS = slotsOf('system', 'system', 'skills', 'instructions', 'context');

export const hermes: Harness = {
  id: 'hermes',
  title: 'Hermes',
  releases: RELEASES,
  signs: signsOf,
  slots: [...slotsOf('system', 'system', 'instructions', 'skills', 'context'), { id: 'tools' }],
  patterns: {
    // It reads `agents.md` and `claude.md` too, but most files so named are pages of documentation.
    instructions: ALL_NAMES.filter((name) => !/^[a-z]/.test(name)),
    skill: ['.hermes/skills/**/SKILL.md', '.agents/skills/**/SKILL.md'],
  },
  skillFields: [
    ...fields('string', 'name', 'description'),
    ...fields('list', 'platforms', 'environments'),
    ...fields('map', 'metadata'),
  ],
  isMarkedBy: anyOf('.hermes', ...OWN_NAMES),
  options: { profile: [] },
  log,
  homeOf,
  sources: (session) => [...instructionSources(session), ...skillSources(session)],
  catalogs: [{ kinds: ['skill'], clash: 'first-wins', layOut }],
  onRead,
  skillTool: () => ({ name: 'skill_view', parameter: 'name', takes: 'name' }),
  tools: TOOLS,
  placeholdersOf,
  onInvoke,
  assemble,
  choices,
  variants,
};

function assemble(session: Session, found: readonly Found[]): Assembly {
  const notes = configOf(session).notes.copy();
  if (isLater(session)) {
    notes.assumptions.push(
      t(
        'What differs from {0}, which was checked against its real requests, is read from source: the AGENTS.md chain and its override, project skills, links, nested files and the cut of a description.',
        RECORDED,
      ),
    );
  }
  checkWindow(session, notes);
  const cap = capOf(session, notes);
  const { channel, budgets } = contextFilesOf(session, found, cap);
  const [soul] = foundIn(found, 'identity');
  const parts = [...identityOf(session, soul, cap), vendorPart('guidance and hints')];
  const system: Channel = { id: 'system', parts, separator: '\n\n' };
  const context = vendorChannel('context', 'memory and user profile', 'date, model and provider');
  const channels = [system, channel, { ...context, separator: '\n\n' }];
  return { channels, budgets, slots: isLater(session) ? undefined : RECORDED_SLOTS, ...notes };
}

function choices(session: Session): Choice[] {
  const values = profilesOf(session).map(({ name }) => name);
  return values.length > 1
    ? [{ option: 'profile', values, selected: profileOf(session).name }]
    : [];
}

/** A profile's files are judged under that profile. */
function variants(session: Session): Variant[] {
  const profiles = profilesOf(session);
  return profiles
    .filter(({ folder }) => profiles.length > 1 && folder !== profileOf(session).folder)
    .map(({ name, folder }) => ({ options: { profile: name }, folder }));
}

/** SOUL.md is capped like a context file, and after the recorded release the scan only warns of it. */
function identityOf(session: Session, soul: Found | undefined, cap: Allowance): readonly Part[] {
  const builtIn = vendorPart('identity');
  if (!soul?.part.source || !isSent(soul.part)) return soul ? [soul.part, builtIn] : [builtIn];
  const overriddenBy = { at: soul.part.source, label: soul.part.name };
  const reason = msg('{0} is read in its place.', overriddenBy.label);
  const { lost, sent } = isLater(session)
    ? { lost: [], sent: soul.part }
    : scanned(soul.part, 'SOUL.md');
  return [
    ...lost,
    ...capped([sent], cap, { name: 'SOUL.md', path: soul.path }),
    { ...builtIn, status: 'overridden', reason, overriddenBy },
  ];
}
