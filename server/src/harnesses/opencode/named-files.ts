// The files that `instructions` in opencode.json adds.
import { globFault } from '../../files/globs';
import { LIMITS } from '../../files/limits';
import * as paths from '../../files/paths';
import { expandPath } from '../../files/search';
import { Message, msg, t } from '../../i18n';
import { limitCause, type Cause, type Link } from '../../model/cause';
import { mayInclude, perSession, type Session } from '../../model/session';
import { GLOB, globbed } from '../kit/globs';
import { tooManyImports } from '../kit/imports';
import type { Layer } from '../kit/layers';
import { configOf, valueOf } from './config';
import { foldersOf, homeOf, NO_PROJECT, switchOn, usualHomeOf } from './places';

interface Search {
  readonly folder: string;
  readonly glob: string;
  readonly dot: boolean;
}

/** Each file once, with the entry that first names it, and what files cannot tell about them. */
export const namedFilesOf = perSession((session) => {
  const config = configOf(session);
  const files = new Map<string, Link | undefined>();
  const assumptions = new Set<string>();
  const causes: Cause[] = [];
  const unchecked: Message[] = [];
  // Lists add up, except that of the usual home's files only the last with a list counts.
  const isAtHome = ({ file }: Layer): boolean =>
    !!file && paths.dirname(file.path) === usualHomeOf(session);
  const lastAtHome = config.all('instructions').findLast(({ layer }) => isAtHome(layer))?.layer;
  for (const { node, layer, link } of config.items('instructions')) {
    const entry = valueOf(session, node);
    if (!entry || (isAtHome(layer) && layer !== lastAtHome)) continue;
    const isAddress = /^https?:\/\//.test(entry);
    const fault = GLOB.test(entry) && globFault(entry);
    if (fault && link) causes.push(limitCause(link.at, fault));
    const found = isAddress || fault ? [] : filesFor(session, layer, entry);
    if (isAddress) assumptions.add(t('OpenCode also fetches {0}, which Preamble does not.', entry));
    if (GLOB.test(entry) && found.length > 1) {
      assumptions.add(
        t(
          'The files of `{0}` are shown sorted. OpenCode takes them in the order of the disk.',
          entry,
        ),
      );
    }
    if (found.length > LIMITS.includedFiles && link)
      causes.push(limitCause(link.at, tooManyImports()));
    if (!isAddress && searchesFor(session, entry).some((search) => isTooWide(session, search))) {
      unchecked.push(
        msg('OpenCode also looks for `{0}` above the project, which Preamble does not.', entry),
      );
    }
    for (const path of found.slice(0, LIMITS.includedFiles))
      if (!files.has(path)) files.set(path, link);
  }
  return { files, causes, unchecked, assumptions: [...assumptions, ...unchecked.map(String)] };
});

function filesFor(session: Session, { file }: Layer, entry: string): string[] {
  const isAllowed = (path: string): boolean => !file || mayInclude(session, file.path, path);
  return searchesFor(session, entry)
    .filter((search) => isAllowed(search.folder) && !isTooWide(session, search))
    .flatMap(({ folder, glob, dot }) => globbed(session.files, folder, glob, dot))
    .filter(isAllowed);
}

/** An absolute entry may have a glob in its last step. Any other is tried in each folder upwards. */
function searchesFor(session: Session, entry: string): Search[] {
  if (entry.startsWith('~/') || paths.isAbsolute(entry)) {
    const path = expandPath(entry, session.cwd, session.home);
    return [{ folder: paths.dirname(path), glob: paths.basename(path), dot: false }];
  }
  const steps = entry.split('/');
  const firstGlob = steps.findIndex((step) => GLOB.test(step));
  const [base, glob] = [steps.slice(0, firstGlob).join('/'), steps.slice(firstGlob).join('/')];
  const folders = switchOn(session, NO_PROJECT) ? [homeOf(session)] : foldersOf(session);
  return folders.map((folder) => ({ folder: paths.resolve(folder, base), glob, dot: true }));
}

/** Outside git, `**` would have every folder of the machine read. */
function isTooWide({ root }: Session, { folder, glob, dot }: Search): boolean {
  return dot && glob.includes('**') && folder !== root && paths.isWithin(folder, root);
}
