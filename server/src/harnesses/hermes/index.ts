import { msg, t } from '../../i18n';
import {
  isSent,
  vendorChannel,
  vendorPart,
  type Assembly,
  type Channel,
  type Part,
} from '../../model/assembly';
import type { Harness } from '../../model/harness';
import type { Session } from '../../model/session';
import type { Found } from '../../model/source';
import type { Allowance } from '../kit/budgets';
import { foundIn } from '../kit/discovery';
import { anyOf, fields, release, slotsOf } from '../kit/facts';
import { configOf, homeOf } from './config';
import { contextFilesOf } from './context-files';
import { instructionSources, OWN_NAMES, SHARED_NAMES } from './context-kinds';
import { layOut } from './listing';
import { capOf, capped } from './size-cap';
import { skillSources } from './skills';
import { onRead } from './steps';

export const hermes: Harness = {
  id: 'hermes',
  title: 'Hermes',
  releases: [release('2026-09', { source: ['instructions', 'skill'] })],
  slots: [...slotsOf('system', 'system', 'instructions', 'skills', 'context'), { id: 'tools' }],
  patterns: {
    // It reads `agents.md` and `claude.md` too, but most files so named are pages of documentation.
    instructions: [...OWN_NAMES, ...SHARED_NAMES.filter((name) => !/^[a-z]/.test(name))],
    skill: ['.hermes/skills/**/SKILL.md', '.agents/skills/**/SKILL.md'],
  },
  skillFields: [
    ...fields('string', 'name', 'description'),
    ...fields('list', 'platforms', 'environments'),
    ...fields('map', 'metadata'),
  ],
  isMarkedBy: anyOf('.hermes', ...OWN_NAMES),
  homeOf,
  sources: (session) => [...instructionSources(session), ...skillSources(session)],
  catalogs: [{ kinds: ['skill'], clash: 'first-wins', layOut }],
  onRead,
  assemble,
};

function assemble(session: Session, found: readonly Found[]): Assembly {
  const notes = configOf(session).notes.copy();
  notes.assumptions.push(
    t(
      'The phrase scan is not modelled: Hermes also blocks a whole file for everyday wording, such as "check in with".',
    ),
  );
  const cap = capOf(session, notes);
  const { channel, budgets } = contextFilesOf(session, found, cap);
  const [soul] = foundIn(found, 'identity');
  const parts = [...identityOf(soul, cap), vendorPart('guidance and hints')];
  const system: Channel = { id: 'system', parts, separator: '\n\n' };
  const context = vendorChannel('context', 'memory and user profile', 'date, model and provider');
  return { channels: [system, channel, { ...context, separator: '\n\n' }], budgets, ...notes };
}

/** SOUL.md is capped like a context file, but the scan only warns of it. */
function identityOf(soul: Found | undefined, cap: Allowance): readonly Part[] {
  const builtIn = vendorPart('identity');
  if (!soul?.part.source || !isSent(soul.part)) return soul ? [soul.part, builtIn] : [builtIn];
  const overriddenBy = { at: soul.part.source, label: soul.part.name };
  const reason = msg('{0} is read in its place.', overriddenBy.label);
  return [
    ...capped([soul.part], cap, { name: 'SOUL.md', path: soul.path }),
    { ...builtIn, status: 'overridden', reason, overriddenBy },
  ];
}
