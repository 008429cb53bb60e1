import * as paths from '../../files/paths';
import { expandPath, isLinkLoop } from '../../files/search';
import type { SourceFile } from '../../files/source-file';
import { isSent, type Channel, type Part } from '../../model/assembly';
import type { Event } from '../../model/events';
import { MappedText } from '../../model/mapped-text';
import { filePart } from '../../model/parts';
import type { Session } from '../../model/session';
import type { Found, Source } from '../../model/source';
import { unreadableCause } from '../../model/unreadable';
import { foundIn, instructionsIn, onceEach, onReading } from '../kit/discovery';
import { unlessEmpty } from '../kit/instruction-parts';
import type { Notes } from '../kit/notes';
import { configOf, DEFAULT_NAME, homeOf, userHomeOf } from './config';
import { Expansion } from './imports';
import { inSystemPrompt } from './system';

export function instructionSources(session: Session, events: readonly Event[]): Source[] {
  const { files, cwd } = session;
  const config = configOf(session);
  const home = homeOf(session);
  const names = [...new Set([...config.chosenNames, DEFAULT_NAME])];
  const customNames = names.filter((name) => name !== DEFAULT_NAME);
  const read = (file: SourceFile): Part => filePart(session, file, MappedText.of(file).trim());
  const inFolder = (folder: string): Source =>
    instructionsIn(folder, names, { scope: 'project', read, customNames, off: config.distrust });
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
    instructionsIn(home, names, { scope: 'user', read }),
    ...[...new Set(folders)].map(inFolder),
    ...onReading(session, events, inFolder),
  ];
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
  const partsOf = ({ source, file, part }: Found): Part[] => {
    if (!file || !isSent(part)) return [part];
    const expansion = new Expansion(session, config.rootOf(paths.dirname(file.path)));
    const isFlat = config.string('context', 'importFormat') === 'flat';
    const whole = (isFlat ? expansion.flat(file) : expansion.tree(file)).trim();
    notes.causes.push(...expansion.causes);
    const text = source.scope === 'user' ? inSystemPrompt(whole) : whole;
    const prefix = `--- Context from: ${file.path} ---\n`;
    const suffix = `\n--- End of Context from: ${file.path} ---`;
    return [unlessEmpty({ ...part, text, prefix, suffix }), ...expansion.lost];
  };
  const distinct = onceEach(session, found);
  // By whole path, so that `Api/GEMINI.md` comes before the file above it and `web/` after.
  const project = foundIn(distinct, 'project').sort((a, b) =>
    paths.compareCodeUnits(a.path, b.path),
  );
  const personal = foundIn(distinct, 'user').flatMap(partsOf);
  const parts = [
    ...personal.map((part): Part => ({ ...part, role: 'system' })),
    ...project.flatMap(partsOf),
  ];
  return { id: 'instructions', parts, separator: '\n\n' };
}
