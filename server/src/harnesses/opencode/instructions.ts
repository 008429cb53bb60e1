import type { Link } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import type { Channel, Part } from '../../model/assembly';
import * as paths from '../../files/paths';
import { t } from '../../i18n';
import type { Session } from '../../model/harness';
import { asEmpty, asHidden, filePart } from '../kit/instruction-parts';
import { isAbsent, unreadablePart } from '../../model/unreadable';
import type { Named } from './named-files';
import { asSwitchedOff, claudeFilesOffBy, foldersOf, homeOf, NO_PROJECT, switchOn } from './places';

/** Best first. Only the first name that is anywhere on the way up is read. */
export const NAMES = ['AGENTS.md', 'CLAUDE.md', 'CONTEXT.md'];

/** A file that is looked for, and what keeps it from being read, if anything does. */
interface Candidate {
  readonly path: string;
  readonly variable?: string;
  readonly winner?: string;
  readonly namedBy?: Link;
}

export function instructionsOf(session: Session, named: Named): Channel {
  const folders = foldersOf(session);
  const atHome = [
    [paths.child(homeOf(session), 'AGENTS.md')],
    [paths.join(session.home, '.claude', 'CLAUDE.md')],
  ];
  const inProject = NAMES.map((name) => folders.map((folder) => paths.child(folder, name)));
  const candidates: Candidate[] = [
    ...byPriority(session, atHome),
    ...byPriority(session, inProject, switchOn(session, NO_PROJECT)),
    ...[...named.files].map(([path, namedBy]) => ({ path, namedBy })),
  ];
  // Each path has one part, at the first place where it is read.
  const chosen = new Map<string, Candidate>();
  for (const candidate of candidates) {
    const earlier = chosen.get(candidate.path);
    if (!earlier || (!isRead(earlier) && isRead(candidate))) chosen.set(candidate.path, candidate);
  }
  const parts = candidates
    .filter((candidate) => chosen.get(candidate.path) === candidate)
    .flatMap((candidate) => partOf(session, candidate) ?? []);
  return { id: 'instructions', parts, separator: '\n' };
}

function isRead({ variable, winner }: Candidate): boolean {
  return variable === undefined && winner === undefined;
}

/** The first group of which anything exists hides the others, even with an empty file. */
function byPriority(session: Session, groups: readonly string[][], allOff?: string): Candidate[] {
  const claudeOff = claudeFilesOffBy(session);
  let winners: readonly string[] = [];
  return groups.flatMap((group) => {
    const hiders = winners;
    const variable = allOff ?? (group[0]?.endsWith('CLAUDE.md') ? claudeOff : undefined);
    if (hiders.length === 0 && !variable)
      winners = group.filter((path) => session.files.exists(path));
    return group.map((path) => {
      const beside = hiders.find((other) => paths.dirname(other) === paths.dirname(path));
      return { path, variable, winner: beside ?? hiders[0] };
    });
  });
}

function partOf(session: Session, candidate: Candidate): Part | undefined {
  const { path, variable, winner, namedBy } = candidate;
  const file = session.files.read(path);
  if (file.fault) {
    if (isAbsent(file) || !isRead(candidate)) return undefined;
    return unreadablePart('file', paths.display(path, session), path, file);
  }
  const prefix = `Instructions from: ${path}\n`;
  const part = { ...filePart(session, file, MappedText.of(file)), prefix, decidedBy: namedBy };
  if (variable !== undefined) return asSwitchedOff(part, variable);
  if (winner === undefined) return file.text === '' ? asEmpty(part) : part;
  const winning = session.files.tryRead(winner);
  if (winning) return asHidden(session, part, file, winning);
  const reason = t(
    '{0} takes its place, though it cannot be read.',
    paths.display(winner, session),
  );
  return { ...part, status: 'overridden', reason, causes: [] };
}
