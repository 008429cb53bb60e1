// The files that `instructions` in opencode.json adds.
import picomatch from 'picomatch';
import type { Link } from '../../model/cause';
import { itemsOf, valueAt } from '../../syntax/data';
import { sameJson, type Files } from '../../files/files';
import { LIMITS } from '../../files/limits';
import * as paths from '../../files/paths';
import { t } from '../../i18n';
import type { Session } from '../../model/harness';
import { expandPath, mayInclude, walk } from '../../files/search';
import { linkInto, valueOf, type Config, type Layer } from './config';
import { foldersOf, homeOf, NO_PROJECT, switchOn, usualHomeOf } from './places';

const GLOB = /[*?[{]|[+@!]\(/;

export interface Named {
  /** Each file once, with the entry that first names it. */
  readonly files: ReadonlyMap<string, Link | undefined>;
  readonly assumptions: readonly string[];
}

export function namedFilesOf(session: Session, config: Config): Named {
  const files = new Map<string, Link | undefined>();
  const assumptions = new Set<string>();
  for (const layer of countingLayers(session, config)) {
    for (const node of itemsOf(valueAt(layer.root, 'instructions'))) {
      const entry = valueOf(session, node) ?? '';
      if (/^https?:\/\//.test(entry)) {
        assumptions.add(t('OpenCode also fetches {0}, which Preamble does not.', entry));
        continue;
      }
      const found = filesFor(session, layer, entry);
      if (GLOB.test(entry) && found.length > 1) {
        assumptions.add(
          t(
            'The files of `{0}` are shown sorted. OpenCode takes them in the order of the disk.',
            entry,
          ),
        );
      }
      for (const path of found) if (!files.has(path)) files.set(path, linkInto(layer, node));
    }
  }
  return { files, assumptions: [...assumptions] };
}

/** Lists add up, except that of the usual home's files only the last with a list counts. */
function countingLayers(session: Session, { layers }: Config): Layer[] {
  const listing = layers.filter(({ root }) => valueAt(root, 'instructions'));
  const atHome = listing.filter(
    ({ file }) => file && paths.dirname(file.path) === usualHomeOf(session),
  );
  return listing.filter((layer) => !atHome.slice(0, -1).includes(layer));
}

function filesFor(session: Session, { file }: Layer, entry: string): string[] {
  const isAllowed = (path: string): boolean => !file || mayInclude(session, file.path, path);
  return searchesFor(session, entry)
    .filter(({ folder }) => isAllowed(folder))
    .flatMap(({ folder, glob, dot }) => expand(session.files, folder, glob, dot))
    .filter(isAllowed)
    .slice(0, LIMITS.includedFiles);
}

/** An absolute entry may have a glob in its last step. Any other is tried in each folder upwards. */
function searchesFor(
  session: Session,
  entry: string,
): { folder: string; glob: string; dot: boolean }[] {
  if (entry.startsWith('~/') || paths.isAbsolute(entry)) {
    const path = expandPath(entry, session.cwd, session.home);
    return [{ folder: paths.dirname(path), glob: paths.basename(path), dot: false }];
  }
  const steps = entry.split('/');
  const firstGlob = steps.findIndex((step) => GLOB.test(step));
  const [base, glob] = [steps.slice(0, firstGlob).join('/'), steps.slice(firstGlob).join('/')];
  const folders = switchOn(session, NO_PROJECT) ? [homeOf(session)] : foldersOf(session);
  // Outside git, `**` would have every folder of the machine read.
  const isTooWide = (folder: string): boolean =>
    glob.includes('**') && folder !== session.root && paths.isWithin(folder, session.root);
  return folders
    .map((folder) => ({ folder: paths.resolve(folder, base), glob, dot: true }))
    .filter(({ folder }) => !isTooWide(folder));
}

function expand(files: Files, folder: string, glob: string, dot: boolean): string[] {
  if (!GLOB.test(glob)) return [paths.resolve(folder, glob)].filter((path) => files.isFile(path));
  const find = (): string[] => {
    const isMatch = picomatch(glob, { dot, nonegate: true });
    const isDeep = glob.includes('**');
    const all = walk(files, folder, {
      depth: isDeep ? undefined : glob.split('/').length - 1,
      skipsFolder: (name, parent) => isDeep && files.isLink(paths.child(parent, name)),
      takes: () => true,
    });
    return all
      .filter((path) => isMatch(paths.relativePosix(folder, path)))
      .sort((a, b) => paths.compareCodeUnits(paths.dirname(a), paths.dirname(b)));
  };
  return files.memo(expand, `${folder}\n${glob}\n${dot}`, find, sameJson);
}
