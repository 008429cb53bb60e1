import type { Cause } from '../../model/cause';
import { isSent, vendorPart, type Channel, type Part } from '../../model/assembly';
import * as paths from '../../files/paths';
import { t } from '../../i18n';
import type { Session } from '../../model/harness';
import { addAgentsFiles, modeOf, type Level } from './agents-md';
import { Loader } from './loader';
import { checkoutOf, homeOf } from './places';
import { BARE_MODES, type Settings } from './settings';

const PREFACE_BYTES = 193;

export function instructionsOf(
  session: Session,
  settings: Settings,
): { channel: Channel; causes: Cause[]; assumptions: string[] } {
  const loader = new Loader(session, settings);
  const home = homeOf(session);
  const user = [
    ...loader.file(paths.join(home, 'CLAUDE.md'), 'user'),
    ...loader.rules(paths.join(home, 'rules'), 'user'),
  ];
  const levels = levelsOf(session, loader);
  const mode = modeOf(settings);
  const found = withoutRepeats([...user, ...addAgentsFiles(session, loader, levels, mode)]);
  const off =
    settings.switchedOn('CLAUDE_CODE_DISABLE_CLAUDE_MDS', ...BARE_MODES) ??
    (mode.value === 'managed-only' ? mode.fate : undefined);
  const parts = off
    ? found.map((part): Part => {
        return { ...part, ...off, status: 'disabled', causes: [], overriddenBy: undefined };
      })
    : found;
  const order = t("A folder's rules are shown by name, but sent in the file system's own order.");
  const preface = parts.some(isSent) ? [vendorPart('preface', { bytes: PREFACE_BYTES })] : [];
  return {
    channel: {
      id: 'instructions',
      parts: [...preface, ...parts],
      open: '<system-reminder>\n',
      separator: '\n\n',
      close: '\n</system-reminder>',
    },
    causes: off ? [] : loader.causes,
    assumptions: parts.filter(isSentRule).length > 1 ? [order] : [],
  };
}

function isSentRule(part: Part): boolean {
  return isSent(part) && /(?:^|[\\/])rules[\\/]/.test(part.name);
}

/** Every folder above the working folder, outermost first. */
function levelsOf(session: Session, loader: Loader): Level[] {
  const { root, main } = checkoutOf(session);
  const [, ...folders] = paths.ancestors(session.cwd).reverse();
  return folders.map((folder) => {
    // A worktree inside its main checkout has its own copy of what is checked in there.
    const isTwin =
      paths.isWithin(main, root) && paths.isWithin(main, folder) && !paths.isWithin(root, folder);
    const hidden = paths.child(folder, '.claude');
    // Once the home is moved, `~/.claude` counts only in the project's root or working folder.
    const isLeftBehind =
      folder === session.home &&
      hidden !== homeOf(session) &&
      ![root, session.cwd].includes(folder);
    const both = (name: string): string[] =>
      (isLeftBehind ? [folder] : [folder, hidden]).map((each) => paths.child(each, name));
    const shared = both('CLAUDE.md');
    const local = paths.child(folder, 'CLAUDE.local.md');
    const checkedIn = (): Part[] => [
      ...shared.flatMap((each) => loader.file(each, 'project')),
      ...(isLeftBehind ? [] : loader.rules(paths.child(hidden, 'rules'), 'project')),
    ];
    const own = isTwin ? twins(session, loader, shared) : checkedIn();
    return {
      folder,
      parts: [...own, ...loader.file(local, 'local')],
      ownPaths: [...shared, local].filter((path) => !isUsersFile(session, path)),
      agentsPaths: isTwin ? [] : both('AGENTS.md'),
    };
  });
}

/** The home's CLAUDE.md or a link to it, though not a file that it links to. */
function isUsersFile(session: Session, path: string): boolean {
  return [path, session.files.realPath(path)].includes(paths.child(homeOf(session), 'CLAUDE.md'));
}

function twins({ files }: Session, loader: Loader, shared: readonly string[]): Part[] {
  const reason = t('It belongs to the main checkout, and the agent starts in a worktree.');
  return shared
    .flatMap((path) => files.tryRead(path) ?? [])
    .map((file) => loader.part(file, 'project', { status: 'unseen', reason }));
}

/** A file that one import fails to reach may be reached by another, and is then no loss. */
function withoutRepeats(parts: readonly Part[]): Part[] {
  const best = new Map<string | undefined, Part>();
  for (const part of parts) {
    const known = best.get(part.source?.path);
    if (!known || (isSent(part) && !isSent(known))) best.set(part.source?.path, part);
  }
  return parts.filter((part) => isSent(part) || best.get(part.source?.path) === part);
}
