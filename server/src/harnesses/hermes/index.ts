import { isSent, vendorPart, type Assembly, type Part, type Slot } from '../../model/assembly';
import * as paths from '../../files/paths';
import { t } from '../../i18n';
import type { Harness, Session } from '../../model/harness';
import { linkTo } from '../kit/instruction-parts';
import { isAbsent, unreadablePart } from '../../model/unreadable';
import { Config, homeOf } from './config';
import { contextFilesOf, readPart } from './context-files';
import { AGENTS_NAMES, CLAUDE_NAMES, CURSOR_NAME, OWN_NAMES } from './context-kinds';
import { capOf, capped, type Cap } from './size-cap';
import { catalog } from './skills';

const SOUL = 'SOUL.md';
const SHARED_NAMES = [...AGENTS_NAMES, ...CLAUDE_NAMES, CURSOR_NAME];

const SLOTS: Slot[] = [
  { id: 'system', role: 'system' },
  { id: 'instructions', role: 'system' },
  { id: 'skills', role: 'system' },
  { id: 'context', role: 'system' },
  { id: 'tools' },
];

export const hermes: Harness = {
  id: 'hermes',
  title: 'Hermes',
  version: '2026-09',
  verified: false,
  channelOrder: SLOTS.map(({ id }) => id),
  projectFolders: ['.hermes', '.agents'],
  // It reads `agents.md` and `claude.md` too, but most files so named are pages of documentation.
  instructionNames: [...OWN_NAMES, ...SHARED_NAMES.filter((name) => !/^[a-z]/.test(name))],
  loadsOnDemand: true,
  onDemandNames: () => SHARED_NAMES,
  skillFields: [
    { name: 'name', type: 'string' },
    { name: 'description', type: 'string' },
    { name: 'platforms', type: 'list' },
    { name: 'environments', type: 'list' },
    { name: 'metadata', type: 'map' },
  ],
  isMarkedBy: (names) => ['.hermes', ...OWN_NAMES].some((name) => names.has(name)),
  homeOf,
  assemble,
  catalog,
};

function assemble(session: Session): Assembly {
  const config = new Config(session);
  const cap = capOf(session, config);
  const { parts, budget } = contextFilesOf(session, cap);
  const preface = parts.some(isSent) ? [{ ...vendorPart('context preface'), suffix: '\n\n' }] : [];
  const system = [...identityOf(session, cap), vendorPart('guidance and hints')];
  const context = [vendorPart('memory and user profile'), vendorPart('date, model and provider')];
  return {
    slots: SLOTS,
    channels: [
      { id: 'system', parts: system, separator: '\n\n' },
      {
        id: 'instructions',
        open: '# Project Context\n\n',
        parts: [...preface, ...parts],
        separator: '',
      },
      { id: 'context', parts: context, separator: '\n\n' },
    ],
    causes: config.causes,
    budgets: [budget],
    assumptions: [
      t(
        'The phrase scan is not modelled: Hermes also blocks a whole file for everyday wording, such as "check in with".',
      ),
      ...(cap.assumption ? [cap.assumption] : []),
    ],
    configFiles: config.file ? [config.file.path] : [],
  };
}

/** SOUL.md is capped like a context file, but the scan only warns of it. */
function identityOf(session: Session, cap: Cap): readonly Part[] {
  const builtIn = vendorPart('identity');
  const path = paths.child(homeOf(session), SOUL);
  const file = session.files.read(path);
  if (file.fault) {
    return isAbsent(file)
      ? [builtIn]
      : [unreadablePart('file', paths.display(path, session), path, file), builtIn];
  }
  const soul = readPart(session, file);
  if (!isSent(soul)) return [soul, builtIn];
  const overriddenBy = linkTo(session, file);
  const reason = t('{0} is read in its place.', overriddenBy.label);
  return [
    ...capped([soul], cap, { name: SOUL, path }),
    { ...builtIn, status: 'overridden', reason, overriddenBy },
  ];
}
