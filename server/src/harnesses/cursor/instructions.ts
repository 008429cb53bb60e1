// The files that are sent whole: at the start, and from the folders that the agent goes into.
import * as paths from '../../files/paths';
import { findRoot } from '../../files/search';
import type { SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import { isSent, type Channel, type Part } from '../../model/assembly';
import { wasSent, type Past } from '../../model/conversation';
import { MappedText } from '../../model/mapped-text';
import { filePart, sameTextAs } from '../../model/parts';
import type { Session } from '../../model/session';
import type { Found, Source } from '../../model/source';
import { cutShort } from '../kit/budgets';
import { foldersDownTo, instructionsIn } from '../kit/discovery';
import { deliveredBy } from '../kit/scoped';
import { skillSourcesIn } from './listed';
import { globMatcher, ruleSource } from './rules';

/** In the order in which they win over a copy. */
export const NAMES = ['AGENTS.md', 'CLAUDE.md', 'CLAUDE.local.md'];
const MOST_BYTES = 102_400;

function sourcesIn(session: Session, folder: string): Source[] {
  const read = (file: SourceFile): Part => withinLimit(session, file);
  return [ruleSource(session, folder), instructionsIn(folder, NAMES, { read })];
}

/** Every folder above the working one counts, inside the repository or not. */
export function instructionSources(session: Session): Source[] {
  const { files, cwd } = session;
  return [
    instructionsIn(findRoot(files, cwd) ?? cwd, ['.cursorrules']),
    ...paths
      .ancestors(cwd)
      .toReversed()
      .flatMap((folder) => sourcesIn(session, folder)),
  ];
}

function withinLimit(session: Session, file: SourceFile): Part {
  const whole = MappedText.of(file).replace(/\r\n/g, '\n');
  const part = filePart(session, file, whole);
  const kept = whole.headWithin(MOST_BYTES);
  if (kept === whole) return part;
  const cut = cutShort(part, kept, whole.slice(kept.length), {
    reason: msg('It has {0} bytes, and only the first {1} are sent.', whole.bytes, MOST_BYTES),
    advice: msg('Shorten it, or put what matters first.'),
  });
  const size = `${paths.basename(file.path)} is ${Math.round(whole.bytes / 1024)} KB`;
  return { ...cut, suffix: `\n\n[truncated: ${size}; only the first 100 KB is included]` };
}

/** A file is left out if one in its own folder or above has the same text. */
function withoutCopies(parts: readonly Part[], earlier: readonly Part[] = []): Part[] {
  const counts = (part: Part): boolean =>
    isSent(part) && NAMES.includes(paths.basename(part.source?.path ?? ''));
  const kept = earlier.filter(counts);
  return parts.map((part) => {
    if (!counts(part)) return part;
    const original = kept.find(
      ({ source, text }) =>
        paths.isWithin(paths.dirname(source?.path ?? ''), part.source?.path ?? '') &&
        text.text.trim() === part.text.text.trim(),
    );
    if (original?.source)
      return { ...part, ...sameTextAs({ at: original.source, label: original.name }) };
    kept.push(part);
    return part;
  });
}

export function instructionsOf(found: readonly Found[]): Channel {
  const parts = withoutCopies(found.map(({ part }) => part));
  return { id: 'instructions', parts, separator: '\n\n' };
}

export function onRead(session: Session, path: string, past: Past): Part[] {
  const sources = foldersDownTo(session, path).flatMap((folder) => [
    ...sourcesIn(session, folder),
    ...skillSourcesIn(folder),
  ]);
  const nested = past
    .find(sources)
    .filter((each) => !wasSent(past, each.path))
    .map(({ part }) => deliveredBy(globMatcher, path, [part], past)[0] ?? part);
  const others = past.parts.filter(
    ({ source }) => !nested.some((part) => part.source?.path === source?.path),
  );
  return [...deliveredBy(globMatcher, path, others, past), ...withoutCopies(nested, past.parts)];
}
