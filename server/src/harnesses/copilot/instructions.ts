import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { isPresent } from '../../files/search';
import type { SourceFile } from '../../files/source-file';
import { isSent, type Channel, type Part } from '../../model/assembly';
import type { Cause, Link } from '../../model/cause';
import type { Past } from '../../model/conversation';
import { sameTextAs } from '../../model/parts';
import type { Session } from '../../model/session';
import type { Found, Source } from '../../model/source';
import { asMessage, vendorText } from '../kit/bodies';
import { foldersDownTo, notYetSent, onceEach } from '../kit/discovery';
import { asXml } from '../kit/entries';
import { deliveredBy } from '../kit/scoped';
import { homeOf, rootOf } from './config';
import { withImports } from './imports';
import { globMatcher, labelOf, ruleSource, ruleSourcesIn, tableOf } from './rules';
import { instructionPart } from './text';

const OWN = '.github/copilot-instructions.md';
const SHARED = ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md'];
/** `.claude/CLAUDE.md` counts only between the root and the working folder, and below that. */
const NESTED = [OWN, 'AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md', 'GEMINI.md'];

/** The file by that name, or else by that name in another letter case. */
function inAnyCase(files: Files, path: string): string[] {
  if (isPresent(files, path)) return [path];
  const [folder, wanted] = [paths.dirname(path), paths.basename(path).toLowerCase()];
  const found = files
    .list(folder)
    .findLast(({ name, kind }) => kind !== 'folder' && name.toLowerCase() === wanted);
  return found ? [paths.child(folder, found.name)] : [];
}

function sourceIn(session: Session, root: string, names: string[], top = rootOf(session)): Source {
  const read = (file: SourceFile): Part => {
    const causes: Cause[] = [];
    const hasImports = paths.basename(file.path).toLowerCase() !== 'gemini.md';
    const part = instructionPart(
      session,
      file,
      hasImports ? withImports(session, file, top, causes) : undefined,
    );
    const framing = { prefix: '<custom_instruction>\n', suffix: '\n</custom_instruction>\n' };
    return { ...part, ...framing, causes: [...(part.causes ?? []), ...causes] };
  };
  const find = (files: Files): string[] =>
    names.flatMap((name) => inAnyCase(files, paths.join(root, name)));
  return { kind: 'instructions', root, finder: { find }, read };
}

export function instructionSources(session: Session): Source[] {
  const [home, root] = [homeOf(session), rootOf(session)];
  const ends = [...new Set([root, session.cwd])];
  const between = paths.descent(root, session.cwd).slice(1, -1).reverse();
  return [
    sourceIn(session, home, [paths.basename(OWN)], home),
    ...ends.map((folder) => sourceIn(session, folder, [OWN])),
    ...ends.map((folder) => sourceIn(session, folder, SHARED)),
    ...between.map((folder) => sourceIn(session, folder, NESTED)),
    ruleSource(session, paths.child(home, 'instructions')),
    ...ends.flatMap((folder) => ruleSourcesIn(session, folder)),
  ];
}

/** Of instruction files that are equal byte for byte, it sends the first. */
export function instructionsOf(found: readonly Found[]): Channel {
  const firsts = new Map<string, Link>();
  const parts = found.map(({ source, part }) => {
    if (source.kind !== 'instructions' || !isSent(part) || !part.source) return part;
    const first = firsts.get(part.text.text);
    if (!first) firsts.set(part.text.text, { at: part.source, label: part.name });
    return first ? { ...part, ...sameTextAs(first) } : part;
  });
  return { id: 'instructions', parts: [...parts, ...tableOf(found)], separator: '\n' };
}

/** The rules that match the file, then the files of the folders on the way, innermost first. */
export function onRead(session: Session, path: string, past: Past): Part[] {
  const root = rootOf(session);
  const nested = foldersDownTo(session, path)
    .reverse()
    .flatMap((folder) => [sourceIn(session, folder, NESTED), ...ruleSourcesIn(session, folder)])
    .map((source) => ({ ...source, scope: root }));
  const waiting = past
    .find(instructionSources(session).filter(({ kind }) => kind === 'rule'))
    .filter(({ part }) => part.when);
  const all = onceEach(session, notYetSent(session, [...waiting, ...past.find(nested)], past));
  const parts = all.flatMap((found) => {
    const [part = found.part] = deliveredBy(globMatcher, path, [found.part], past);
    if (!isSent(part)) return waiting.includes(found) ? [] : part;
    const prefix = `<system_reminder>\nCustom instructions from ${labelOf(found)}. ${vendorText('preface')}\n\n`;
    return { ...part, text: asXml(part.text), prefix, suffix: '\n</system_reminder>' };
  });
  return asMessage({ parts, separator: '\n', open: '\n' });
}
