// Where instruction files and rules are looked for, and the message that carries them.
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { msg, t } from '../../i18n';
import { isSent, vendorPart, type Channel, type Part } from '../../model/assembly';
import { filePart, switchedOff, type Switch } from '../../model/parts';
import type { Session } from '../../model/session';
import type { Finder, Found, Source } from '../../model/source';
import { checkoutOf } from '../kit/checkout';
import { instructionsIn, markdownBelow, type SourceFacts } from '../kit/discovery';
import { REMINDER } from '../kit/facts';
import { bestOfEachFile } from '../kit/instruction-parts';
import type { Notes } from '../kit/notes';
import { fallbackOf, inMode } from './agents-md';
import { BARE_MODES, configOf, type Config } from './config';
import { Loader } from './loader';
import { bodyOf } from './markdown';
import { homeOf } from './places';

const PREFACE_BYTES = 193;
const RULES: Finder = { find: markdownBelow };

/** The home, then every folder above the working folder, outermost first. */
export function instructionSources(session: Session): Source[] {
  const home = homeOf(session);
  return [
    instructionsIn(home, ['CLAUDE.md'], { scope: 'user' }),
    rulesIn(home, 'user'),
    ...paths
      .ancestors(session.cwd)
      .reverse()
      .slice(1)
      .flatMap((folder) => sourcesIn(session, folder)),
  ];
}

function rulesIn(folder: string, scope: string): Source {
  return { kind: 'rule', root: paths.child(folder, 'rules'), finder: RULES, scope };
}

export function sourcesIn(session: Session, folder: string): Source[] {
  const home = homeOf(session);
  const { root, main } = checkoutOf(session);
  const read = (file: SourceFile): Part => filePart(session, file, bodyOf(file).text);
  const hidden = paths.child(folder, '.claude');
  // Once the home is moved, `~/.claude` counts only in the project's root or working folder.
  const isLeftBehind =
    folder === session.home && hidden !== home && ![root, session.cwd].includes(folder);
  const both = (name: string, facts: SourceFacts): Source =>
    instructionsIn(folder, isLeftBehind ? [name] : [name, `.claude/${name}`], facts);
  const local = instructionsIn(folder, ['CLAUDE.local.md'], { scope: 'local' });
  // A worktree inside its main checkout has its own copy of what is checked in there.
  const isAboveWorktree = paths.isWithin(main, folder) && !paths.isWithin(root, folder);
  if (isAboveWorktree && paths.isWithin(main, root)) {
    const reason = msg('It belongs to the main checkout, and the agent starts in a worktree.');
    return [both('CLAUDE.md', { read, off: { status: 'unseen', reason } }), local];
  }
  const rules = isLeftBehind ? [] : [rulesIn(hidden, 'project')];
  return [
    both('CLAUDE.md', { scope: 'project' }),
    ...rules,
    local,
    both('AGENTS.md', { scope: 'fallback' }),
  ];
}

/** Why no instructions are read at all. */
export function instructionsOff(config: Config): Switch | undefined {
  return (
    config.switchedOn('CLAUDE_CODE_DISABLE_CLAUDE_MDS', ...BARE_MODES) ??
    inMode(config, 'managed-only')
  );
}

export function instructionsOf(session: Session, found: readonly Found[], notes: Notes): Channel {
  const config = configOf(session);
  const loader = new Loader(session, config);
  const own = found.filter(({ source }) => source.scope !== 'fallback');
  const taken = new Map(own.map((each) => [each, loader.take(each)]));
  const fallback = fallbackOf(session, loader, taken);
  const all = found.flatMap((each) => taken.get(each) ?? fallback(each));
  // A file that one import fails to reach may be reached by another, and is then no loss.
  const best = bestOfEachFile(all);
  const off = instructionsOff(config);
  const parts = all
    .filter((part) => isSent(part) || best.has(part))
    .map((part) => switchedOff(part, off));

  if (!off) notes.causes.push(...loader.causes);
  if (parts.filter((part) => isSent(part) && /(?:^|[\\/])rules[\\/]/.test(part.name)).length > 1) {
    notes.assumptions.push(
      t("A folder's rules are shown by name, but sent in the file system's own order."),
    );
  }
  const preface = parts.some(isSent) ? [vendorPart('preface', { bytes: PREFACE_BYTES })] : [];
  return { id: 'instructions', parts: [...preface, ...parts], separator: '\n\n', ...REMINDER };
}
