import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import type { Part } from '../../model/assembly';
import { wasSent, type Past } from '../../model/conversation';
import { filePart, type Switch } from '../../model/parts';
import type { Session } from '../../model/session';
import type { Source } from '../../model/source';
import { asMessage } from '../kit/bodies';
import { firstNameIn, foldersDownTo, instructionsIn } from '../kit/discovery';
import { REMINDER } from '../kit/facts';
import { asHidden, unlessEmpty } from '../kit/instruction-parts';
import { namedFilesOf } from './named-files';
import { foldersOf, homeOf, NO_CLAUDE, NO_PROJECT, switchOn } from './places';

/** Best first. Only the first name that is anywhere on the way up is read. */
export const NAMES = ['AGENTS.md', 'CLAUDE.md', 'CONTEXT.md'];

function partOf(session: Session, file: SourceFile): Part {
  return unlessEmpty({ ...filePart(session, file), prefix: `Instructions from: ${file.path}\n` });
}

/** The best file of each folder on the way joins the result of the read, nearest first. */
export function onRead(session: Session, path: string, past: Past): Part[] {
  const isClaudeOff = switchOn(session, NO_CLAUDE, `${NO_CLAUDE}_PROMPT`);
  const names = NAMES.filter((name) => name !== 'CLAUDE.md' || !isClaudeOff);
  const read = (file: SourceFile): Part => partOf(session, file);
  const sources = foldersDownTo(session, path)
    .reverse()
    .map((folder) => instructionsIn(folder, firstNameIn(session, folder, names), { read }));
  const found = past
    .find(sources)
    .filter((each) => each.path !== path && !wasSent(past, each.path));
  return asMessage({ parts: found.map(({ part }) => part), separator: '\n\n', ...REMINDER });
}

export function instructionSources(session: Session): Source[] {
  const { files, cwd, home } = session;
  const claudeOff = switchOn(session, NO_CLAUDE, `${NO_CLAUDE}_PROMPT`);
  const read = (file: SourceFile): Part => partOf(session, file);

  /** The first group of which anything exists hides the others, even with an empty file. */
  function byPriority(groups: readonly string[][], allOff?: Switch): Source[] {
    let winners: readonly string[] = [];
    return groups.map((group) => {
      const hiders = winners;
      const off = allOff ?? (group[0]?.endsWith('CLAUDE.md') ? claudeOff : undefined);
      if (!off && hiders.length > 0) {
        const readable = group.filter((path) => files.tryRead(path));
        return instructionsIn(cwd, readable, {
          read: (file) => hidden(session, read(file), file, hiders),
        });
      }
      if (!off) winners = group.filter((path) => files.exists(path));
      return instructionsIn(cwd, group, { read, off });
    });
  }

  const atHome = [
    [paths.child(homeOf(session), 'AGENTS.md')],
    [paths.join(home, '.claude', 'CLAUDE.md')],
  ];
  const inProject = NAMES.map((name) =>
    foldersOf(session).map((folder) => paths.child(folder, name)),
  );
  return [
    ...byPriority(atHome),
    ...byPriority(inProject, switchOn(session, NO_PROJECT)),
    ...[...namedFilesOf(session).files].map(([path, decidedBy]) =>
      instructionsIn(cwd, [path], { read: (file) => ({ ...read(file), decidedBy }) }),
    ),
  ];
}

function hidden(session: Session, part: Part, file: SourceFile, hiders: readonly string[]): Part {
  const beside = hiders.find((other) => paths.dirname(other) === paths.dirname(file.path));
  const path = beside ?? hiders[0] ?? file.path;
  const winner = session.files.tryRead(path);
  if (winner) return asHidden(session, part, file, winner);
  const reason = msg(
    '{0} takes its place, though it cannot be read.',
    paths.display(path, session),
  );
  return { ...part, status: 'overridden', reason, causes: [] };
}
