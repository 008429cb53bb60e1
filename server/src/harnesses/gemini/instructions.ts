import type { Cause } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import type { Channel, Part } from '../../model/assembly';
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { t } from '../../i18n';
import type { Session } from '../../model/harness';
import { asEmpty, filePart, linkTo } from '../kit/instruction-parts';
import { findRoot, isPresent } from '../../files/search';
import { unreadablePart } from '../../model/unreadable';
import { Expansion } from './imports';
import { homeOf, type Settings } from './settings';
import { inSystemPrompt } from './system';

/** The home's files go into the system prompt and the project's into the first message. */
export function instructionsOf(
  session: Session,
  settings: Settings,
): { channel: Channel; causes: Cause[] } {
  const { files } = session;
  const inFolder = (folder: string): string[] =>
    settings.names.map((name) => paths.join(folder, name)).filter((path) => isPresent(files, path));
  const personal = inFolder(homeOf(session));
  const starts = [session.cwd, ...settings.included.filter((folder) => files.isFolder(folder))];
  const folders = new Set(starts.flatMap((start) => foldersDownTo(start, session, settings)));
  const project = [...folders].flatMap(inFolder);
  const originals = new Map<string, string>();
  for (const path of [...personal, ...project].reverse()) originals.set(files.identity(path), path);

  const causes: Cause[][] = [];
  const partsOf = (path: string, isPersonal: boolean): Part[] => {
    const file = files.read(path);
    if (file.fault) return [unreadablePart('file', paths.display(path, session), path, file)];
    const original = files.tryRead(originals.get(files.identity(path)) ?? path) ?? file;
    const asLost = (fate: Partial<Part>): Part[] => [
      { ...filePart(session, file, MappedText.of(file).trim()), causes: [], ...fate },
    ];
    if (!isPersonal && settings.distrust)
      return asLost({ status: 'disabled', ...settings.distrust });
    if (original.path !== path) {
      const overriddenBy = linkTo(session, original);
      const reason = t('It is the same file as {0}.', overriddenBy.label);
      return asLost({ status: 'duplicate', reason, overriddenBy });
    }
    const folder = paths.dirname(path);
    const expansion = new Expansion(session, findRoot(files, folder, settings.markers) ?? folder);
    const text = (settings.isFlat ? expansion.flat(file) : expansion.tree(file)).trim();
    causes.push(expansion.causes);
    return [framed(session, file, isPersonal ? inSystemPrompt(text) : text), ...expansion.lost];
  };
  const parts = [
    ...personal
      .flatMap((path) => partsOf(path, true))
      .map((part): Part => ({ ...part, role: 'system' })),
    // By whole path, so that `Api/GEMINI.md` comes before the file above it and `web/` after.
    ...project.sort(paths.compareCodeUnits).flatMap((path) => partsOf(path, false)),
  ];
  return { channel: { id: 'instructions', parts, separator: '\n\n' }, causes: causes.flat() };
}

/** From the project's root down, and never its own home or a folder above that. */
function foldersDownTo(start: string, session: Session, { markers }: Settings): string[] {
  const folders = paths.descent(findRoot(session.files, start, markers) ?? start, start);
  return folders.slice(folders.indexOf(homeOf(session)) + 1);
}

function framed(session: Session, file: SourceFile, text: MappedText): Part {
  const part = filePart(session, file, text);
  if (text.length === 0) return asEmpty(part);
  return {
    ...part,
    prefix: `--- Context from: ${file.path} ---\n`,
    suffix: `\n--- End of Context from: ${file.path} ---`,
  };
}
