// One walk of a project: its agent files, the folders an agent may start in, the harnesses' marks.
import { sameJson, type Files } from '../../files/files';
import { LIMITS } from '../../files/limits';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import { isSkillFileName } from '../../syntax/skill';
import { CONFIG_NAME } from './config';
import { isSkipped } from './ignored';
import { marksIn, otherFilesIn, type Mark } from './marks';
import { harnessFolderIn, isInstructionName, usualNameFor } from './patterns';
import { readConfig } from './read-config';
import { sampleFolderOf } from './samples';

export interface Inventory {
  readonly instructions: readonly string[];
  readonly skills: readonly string[];
  readonly prompts: readonly string[];
  /** The root, and each folder with an instruction file or a harness's mark, shallow ones first. */
  readonly workingFolders: readonly string[];
  readonly folders: readonly string[];
  /** The harnesses' own files, shallow ones first. */
  readonly marks: readonly Mark[];
  /** The folders of plugins and marketplaces. */
  readonly plugins: readonly string[];
  /** The files of agent programs that are not modelled. */
  readonly others: readonly string[];
  /** Folders with a `.git` or a config of their own. They are not walked. */
  readonly nestedProjects: readonly string[];
  /** Folders that could not be listed, and the root if a limit stopped the walk. */
  readonly unwalked: readonly string[];
  /** Agent files that are taken for samples, and checked only when they are named. */
  readonly samples: readonly string[];
  /** It has too many agent files, so none is listed. One that is named is still judged. */
  readonly isTooLarge?: true;
}

type Lists = { [K in Exclude<keyof Inventory, 'isTooLarge'>]: Inventory[K][number][] };

function emptyLists(): Lists {
  return {
    instructions: [],
    skills: [],
    prompts: [],
    workingFolders: [],
    folders: [],
    marks: [],
    plugins: [],
    others: [],
    nestedProjects: [],
    unwalked: [],
    samples: [],
  };
}

export const ROOT_MARKERS = ['.git', CONFIG_NAME];
const PACKAGE_MANIFESTS = ['package.json', 'pyproject.toml', 'Cargo.toml', 'go.mod', 'pom.xml'];

export function isPromptName(name: string): boolean {
  return name.toLowerCase().endsWith('.system.md');
}

/** The folder that an agent starts in to see this one: `web` for `web/.claude/skills`. */
export function ownerOf(root: string, folder: string): string {
  const segments = paths.relativePosix(root, folder).split('/');
  const index = harnessFolderIn(segments);
  return index < 0 ? folder : paths.join(root, ...segments.slice(0, index));
}

/**
 * `homes` are the harnesses' homes, which are no part of a project that happens to hold them. The
 * walk ends quietly after `enough` folders.
 */
export const inventoryOf = query(
  (
    files: Files,
    root: string,
    homes: readonly string[],
    enough: number | undefined = Infinity,
  ): Inventory => {
    const all = emptyLists();
    const queue = [root];
    for (const folder of queue) {
      if (all.folders.length >= enough) break;
      if (all.folders.length >= LIMITS.folders)
        return { ...all, unwalked: [...all.unwalked, root] };
      const { lists, children } = summaryOf(files, root, folder);
      for (const [name, items] of lists) for (const item of items) all[name].push(item as never);
      for (const child of children) if (!homes.includes(child)) queue.push(child);
      if (all.instructions.length + all.skills.length + all.prompts.length > LIMITS.agentFiles) {
        const nothing = { instructions: [], skills: [], prompts: [], nestedProjects: [] };
        return { ...all, ...nothing, workingFolders: [root], unwalked: [root], isTooLarge: true };
      }
    }
    return all;
  },
  sameJson,
);

/** What one folder adds to the inventory. A change that leaves this as it was goes no further. */
const summaryOf = query((files: Files, root: string, folder: string) => {
  const own = emptyLists();
  const children = fill(own, files, root, folder);
  const lists = (Object.entries(own) as [keyof Lists, unknown[]][]).filter(
    ([, items]) => items.length > 0,
  );
  return { lists, children };
}, sameJson);

/** Gives the folders to go on with. */
function fill(own: Lists, files: Files, root: string, folder: string): string[] {
  const listing = files.listOrFault(folder);
  const entries = 'fault' in listing ? [] : listing;
  const names = new Set(entries.map(({ name }) => name));
  const isRoot = folder === root;
  if (
    !isRoot &&
    ROOT_MARKERS.some((name) => names.has(name) && files.exists(paths.child(folder, name)))
  ) {
    own.nestedProjects.push(folder);
    return [];
  }
  own.folders.push(folder);
  if (
    'fault' in listing &&
    (listing.fault === 'unreadable' || files.read(folder).fault === 'misnamed')
  )
    own.unwalked.push(folder);

  const sample = sampleFolderOf(files, root, folder);
  const { isPrompt } = readConfig(files, root);
  // Anywhere else, `agents.md` or `claude.md` is most likely a page of documentation.
  const isPackage = isRoot || PACKAGE_MANIFESTS.some((name) => names.has(name));
  const children: string[] = [];
  for (const { name, kind } of entries) {
    const isFolder = kind === 'folder';
    const path = paths.child(folder, name);
    // A folder by an agent file's name stands where the file should be, and is reported as one.
    const isSkill = isFolder
      ? name === 'SKILL.md'
      : /^skill\.md$/i.test(name) && isSkillFileName(path);
    const isInstructions = isFolder
      ? name.endsWith('.md') && isInstructionName(name)
      : isInstructionName(name) || (isPackage && !!usualNameFor(name));
    const isOwnPrompt =
      !isFolder && (isPromptName(name) || !!isPrompt?.(paths.relativePosix(root, path)));
    if (
      !(isFolder || isSkill || isInstructions || isOwnPrompt) ||
      isSkipped(files, root, path, isFolder)
    )
      continue;
    if (isFolder) children.push(path);
    if (isSkill) own[sample ? 'samples' : 'skills'].push(path);
    if (isInstructions) own[sample === 'samples' ? 'samples' : 'instructions'].push(path);
    if (isOwnPrompt) own.prompts.push(path);
  }

  const found = sample ? undefined : marksIn(files, root, folder, names);
  if (!sample) own.others = otherFilesIn(files, root, folder, names);
  const isWorking = isRoot || found?.isWorking || own.instructions.length > 0;
  if ((!isWorking && !found?.isPlugin) || ownerOf(root, folder) !== folder) return children;
  if (isWorking) own.workingFolders.push(folder);
  if (found?.isPlugin) own.plugins.push(folder);
  own.marks = found?.marks ?? [];
  return children;
}
