// What the code and the manifests held when the agent files were written. Git is asked once for all of them.
import { sameJson } from '../../files/files';
import { isGitIgnored } from '../../files/git-ignore';
import { searchVersions, type VersionSearch } from '../../files/git-versions';
import { LIMITS } from '../../files/limits';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import { msg, type Message } from '../../i18n';
import { isAsInstalled } from '../../model/mount';
import type { FormerManifests, PlacedManifest, RemovedNames } from '../../model/lookups';
import { MANIFEST_NAMES, parseManifest } from '../../syntax/manifest';
import { mentionsOf } from '../../syntax/mentions';
import { NameSearch } from '../../syntax/source-code';
import { isInstructionName } from '../project/patterns';
import type { Project } from '../project/project';
import { bundledFilesOf, ownFilesOf, skillLeadingTo } from './project-files';
import { recordOf } from './record';

const SOURCE =
  /\.(?:[cm]?[jt]sx?|py|go|rs|rb|php|java|kt|scala|swift|cs|c|h|cc|cpp|hpp|m|exs?|lua|dart|zig|vue|svelte|sh|sql|proto)$/;
/** Documents may be as stale as the agent files. The rest holds no names. */
const NOT_CODE =
  /\.(?:mdx?|mdc|markdown|rst|adoc|txt|jsonl|lock|map|svg|png|jpe?g|gif|webp|ico|pdf|mp[34]|mov|woff2?|ttf|zip|gz|wasm)$|-lock\.\w+$/i;
const NOT_OWN =
  /(?:^|[/._-])(?:tests?|specs?|e2e|fixtures?|mocks?|examples?|vendor|node_modules|dist|generated|gen|min|pb)[/._-]/i;
const SETTING = /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/;

/** The agent files that are read by those who work on this project. */
const textsOf = query((project: Project): readonly string[] => {
  const isReadHere = (path: string): boolean => {
    const { form, fates } = recordOf(project, skillLeadingTo(project, path) ?? path);
    return (
      (form === 'whole' || form === 'listed') && fates.some(({ part }) => !isAsInstalled(part))
    );
  };
  return [...ownFilesOf(project), ...bundledFilesOf(project)].filter(isReadHere);
}, sameJson);

/** Those of the saved files, so that typing starts no search. */
const codeNamesOf = query((project: Project): readonly string[] => {
  const { files } = project;
  const names = textsOf(project).flatMap((path) => {
    files.dependOn(path);
    const file = files.saved.tryRead(path);
    return file ? mentionsOf(file, 'codeName').map(({ target }) => target) : [];
  });
  return [...new Set(names)].sort();
}, sameJson);

function searchHistory(
  project: Project,
  search: Omit<VersionSearch, 'isText'>,
): Message | undefined {
  const { files, root } = project;
  const texts = new Set(textsOf(project).map((path) => paths.relativePosix(root, path)));
  // An instruction file may have had another name or place.
  const isText = (path: string): boolean => texts.has(path) || isInstructionName(nameOf(path));
  return searchVersions(files, root, { ...search, isText });
}

function nameOf(relative: string): string {
  return relative.slice(relative.lastIndexOf('/') + 1);
}

/** Reads past `Files`, which would keep and watch all of the code. Returns why it stopped short. */
function takeOutPresent({ files, inventory }: Project, names: Set<string>): Message | undefined {
  const search = new NameSearch(names);
  let left: number = LIMITS.codeBytes;
  for (const folder of inventory.folders.map((each) => files.realPath(each))) {
    const listing = files.disk.list(folder);
    for (const { name, kind } of 'fault' in listing ? [] : listing) {
      if (names.size === 0) return undefined;
      names.delete(name.replace(/\..*/, ''));
      if (kind !== 'file' || NOT_CODE.test(name)) continue;
      const bytes = files.disk.read(paths.child(folder, name));
      if ('fault' in bytes || bytes.subarray(0, 1024).includes(0)) continue;
      if ((left -= bytes.length) < 0) return msg('The project has too much code to search.');
      for (const use of search.usesIn(bytes.toString('latin1'))) names.delete(use.name);
    }
  }
  return undefined;
}

export const removedNamesOf = query((project: Project): RemovedNames => {
  const { files, root } = project;
  const removed = new Map<string, string>();
  const missing = new Set(codeNamesOf(project));
  const stopped = takeOutPresent(project, missing);
  if (stopped || missing.size === 0) return { missing, removed, gap: stopped };
  const unseen = new Set(missing);
  const search = new NameSearch(unseen);
  const gap = searchHistory(project, {
    takes: (path) => SOURCE.test(path) && !NOT_OWN.test(path),
    read(relative, text) {
      const path = paths.join(root, relative);
      for (const { name, isDefinition } of search.usesIn(text)) {
        // A library's name is not gone because the code has stopped using it. A setting is.
        if (!isDefinition && !SETTING.test(name)) continue;
        unseen.delete(name);
        // What is now generated, and so ignored, may have it still.
        if (!isGitIgnored(files, path, false)) removed.set(name, path);
        files.dependOn(path);
      }
    },
  });
  return { missing, removed, gap };
});

export const formerManifestsOf = query((project: Project): FormerManifests => {
  const manifests: PlacedManifest[] = [];
  const gap = searchHistory(project, {
    takes: (path) => MANIFEST_NAMES.includes(nameOf(path)),
    read(path, text) {
      manifests.push({
        path: paths.join(project.root, path),
        ...parseManifest(nameOf(path), text),
      });
    },
  });
  return { manifests, gap };
});
