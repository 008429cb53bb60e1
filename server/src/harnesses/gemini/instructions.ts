import * as paths from '../../files/paths';
import { expandPath, isLinkLoop } from '../../files/search';
import { isSent, type Channel, type Part } from '../../model/assembly';
import type { Cause } from '../../model/cause';
import type { Past } from '../../model/conversation';
import { MappedText } from '../../model/mapped-text';
import { filePart } from '../../model/parts';
import type { Session } from '../../model/session';
import type { Found, Source } from '../../model/source';
import { unreadableCause } from '../../model/unreadable';
import { asMessage } from '../kit/bodies';
import { foldersDownTo, foundIn, instructionsIn, notYetSent, onceEach } from '../kit/discovery';
import { unlessEmpty } from '../kit/instruction-parts';
import type { Notes } from '../kit/notes';
import { configOf, DEFAULT_NAME, homeOf, userHomeOf } from './config';
import { Expansion } from '../kit/gemini-imports';
import { codeOf } from './code';
import { inSystemPrompt } from './system';

function namesOf(session: Session): string[] {
  return [...new Set([...configOf(session).chosenNames, DEFAULT_NAME])];
}

function sourceIn(session: Session, folder: string, scope: 'user' | 'project'): Source {
  const names = namesOf(session);
  return instructionsIn(folder, names, {
    scope,
    read: (file) => filePart(session, file, MappedText.of(file).trim()),
    customNames: names.filter((name) => name !== DEFAULT_NAME),
    off: scope === 'project' ? configOf(session).distrust : undefined,
  });
}

export function instructionSources(session: Session): Source[] {
  const { files, cwd } = session;
  const config = configOf(session);
  const home = homeOf(session);
  const included = config
    .all('context', 'includeDirectories')
    .flatMap(({ node }) => config.filled(node))
    .map((folder) => expandPath(folder, cwd, userHomeOf(session)))
    .filter((folder) => files.isFolder(folder));
  // From the project's root down, and never its own home or a folder above that.
  const folders = [cwd, ...included]
    .map((start) => paths.descent(config.rootOf(start), start))
    .flatMap((chain) => chain.slice(chain.indexOf(home) + 1));
  return [
    sourceIn(session, home, 'user'),
    ...[...new Set(folders)].map((folder) => sourceIn(session, folder, 'project')),
  ];
}

/** The files of the folders on the way join the result of the read. */
export function onRead(session: Session, path: string, past: Past): Part[] {
  const sources = foldersDownTo(session, path).map((folder) =>
    sourceIn(session, folder, 'project'),
  );
  const found = onceEach(session, notYetSent(session, past.find(sources), past));
  return asMessage({
    parts: found.flatMap((each) => expanded(session, each, [])),
    separator: '\n\n',
    open: '--- Newly Discovered Project Context ---\n',
    close: '\n--- End Project Context ---',
  });
}

/** The file with its imports, whose faults go to `causes`. */
function expanded(session: Session, { source, file, part }: Found, causes: Cause[]): Part[] {
  if (!file || !isSent(part)) return [part];
  const config = configOf(session);
  const expansion = new Expansion(session, config.rootOf(paths.dirname(file.path)), { codeOf });
  const isFlat = config.string('context', 'importFormat') === 'flat';
  const whole = (isFlat ? expansion.flat(file) : expansion.tree(file)).trim();
  causes.push(...expansion.causes);
  const text = source.scope === 'user' ? inSystemPrompt(whole) : whole;
  const prefix = `--- Context from: ${file.path} ---\n`;
  const suffix = `\n--- End of Context from: ${file.path} ---`;
  return [unlessEmpty({ ...part, text, prefix, suffix }), ...expansion.lost];
}

/** The home's files go into the system prompt and the project's into the first message. */
export function instructionsOf(session: Session, found: readonly Found[], notes: Notes): Channel {
  const { files, cwd } = session;
  const config = configOf(session);
  // It crashes on a link loop by a chosen name in the working folder, and passes over any other.
  for (const name of config.chosenNames.length > 0 ? config.chosenNames : [DEFAULT_NAME]) {
    const { at, reason } = unreadableCause(paths.join(cwd, name), { fault: 'link-loop' });
    if (isLinkLoop(files, at.path)) notes.refusals.push({ at, message: reason });
  }
  const partsOf = (each: Found): Part[] => expanded(session, each, notes.causes);
  const distinct = onceEach(session, found);
  // By whole path, so that `Api/GEMINI.md` comes before the file above it and `web/` after.
  const project = foundIn(distinct, 'project').sort((a, b) =>
    paths.compareCodeUnits(a.path, b.path),
  );
  const personal = foundIn(distinct, 'user').flatMap(partsOf);
  const parts = [
    ...personal.map((part): Part => ({ ...part, role: 'system' })),
    ...foundIn(distinct, 'extension').flatMap(partsOf),
    ...project.flatMap(partsOf),
  ];
  return { id: 'instructions', parts, separator: '\n\n' };
}
