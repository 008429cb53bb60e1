// Rules and skills that wait until the agent reads a file that their globs match.
import picomatch from 'picomatch';
import { LONGEST_GLOB, hasTooManyStars } from '../../files/limits';
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { listOf, t } from '../../i18n';
import { isSent, type Part } from '../../model/assembly';
import { warning } from '../../model/cause';
import type { Past } from '../../model/conversation';
import type { Assembler } from '../../model/harness';
import { filePart, type Standing } from '../../model/parts';
import type { Session } from '../../model/session';

type GlobMatcher = NonNullable<Assembler['globMatcher']>;

/** A glob past the limits matches nothing. */
export function matchesGlob(
  glob: string,
  path: string,
  options?: picomatch.PicomatchOptions,
): boolean {
  return (
    glob !== '' &&
    glob.length <= LONGEST_GLOB &&
    !hasTooManyStars(glob) &&
    picomatch.isMatch(path, glob, { dot: true, ...options })
  );
}

export function waitingFor(base: string, globs: readonly string[]): Standing {
  const shown = listOf(globs.map((glob) => `\`${glob}\``));
  const reason = t('It is sent once the agent works on a file that matches {0}.', shown);
  return { status: 'on-demand', reason, when: { on: 'read', base, globs } };
}

export function isDeliveredBy(matcherOf: GlobMatcher, path: string, part: Part): boolean {
  const { status, when } = part;
  if (status !== 'on-demand' || when?.on !== 'read' || !paths.isWithin(when.base, path))
    return false;
  return matcherOf(when.globs ?? [])(paths.relativePosix(when.base, path));
}

/** Those of the parts that reading this file delivers for the first time, as sent. */
export function deliveredBy(
  matcherOf: GlobMatcher,
  path: string,
  parts: readonly Part[],
  past: Past,
): Part[] {
  const isNew = ({ source }: Part): boolean =>
    !past.parts.some((part) => isSent(part) && part.source?.path === source?.path);
  return parts
    .filter((part) => isDeliveredBy(matcherOf, path, part) && isNew(part))
    .map((part) => ({ ...part, status: 'loaded', reason: undefined, when: undefined }));
}

/** A Markdown file among the rules that lacks the ending by which they are known. */
export function misnamedRule(session: Session, file: SourceFile, ending: string): Part {
  const to = file.path.replace(/(?:\.instructions?)?\.md$/i, ending);
  const move = { from: file.path, to };
  const title = t('Rename to `{0}`', paths.basename(to));
  const cause = warning(
    'unseen',
    file.firstLine(),
    t('never read this file'),
    t('Only files that end in `{0}` count in this folder.', ending),
    {
      advice: t('Rename it.'),
      fixes: session.files.exists(to) ? [] : [{ title, safe: false, edits: [], move }],
    },
  );
  return { ...filePart(session, file), status: 'unseen', causes: [cause] };
}
