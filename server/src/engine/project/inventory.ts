// One walk of a project: its agent files, the folders an agent may start in, the harnesses' marks.
import { sameJson, type Files } from '../../files/files';
import { LIMITS } from '../../files/limits';
import * as paths from '../../files/paths';
import { isSkillFileName } from '../../syntax/skill';
import { CONFIG_NAME } from './config';
import { readConfig } from './read-config';
import { isSkipped } from './ignored';
import { marksIn, otherFilesIn } from './marks';
import { harnessFolderIn, isInstructionName, usualNameFor } from './patterns';
import { isAmongTests, isOrdinaryFolder, isSampleFolder } from './samples';

export interface Inventory {
  readonly instructions: readonly string[];
  readonly skills: readonly string[];
  readonly prompts: readonly string[];
  /** The root, and each folder with an instruction file or a harness's mark, shallow ones first. */
  readonly workingFolders: readonly string[];
  readonly folders: readonly string[];
  /** Ids of the harnesses whose marks were seen. */
  readonly marks: readonly string[];
  /** Those of them that are marked by a name of their own. */
  readonly ownMarks: readonly string[];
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

interface FolderSummary {
  folders: string[];
  instructions: string[];
  skills: string[];
  prompts: string[];
  others: string[];
  marks: string[];
  ownMarks: string[];
  /** Ids of the harnesses whose manifests it has. These make no working folder. */
  pluginMarks?: string[];
  isProject: boolean;
  isUnreadable: boolean;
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
export function inventoryOf(
  files: Files,
  root: string,
  homes: readonly string[],
  enough = Infinity,
): Inventory {
  const key = [root, enough, ...homes].join('\n');
  return files.memo(inventoryOf, key, () => walkProject(files, root, homes, enough), sameJson);
}

function walkProject(
  files: Files,
  root: string,
  homes: readonly string[],
  enough: number,
): Inventory {
  const inventory: Record<Exclude<keyof Inventory, 'isTooLarge'>, string[]> = {
    instructions: [],
    skills: [],
    prompts: [],
    workingFolders: [],
    folders: [],
    marks: [],
    ownMarks: [],
    plugins: [],
    others: [],
    nestedProjects: [],
    unwalked: [],
    samples: [],
  };
  const queue = [root];
  const samples = new Set<string>();
  /** Those of them whose instruction files are samples too. */
  const wholeSamples = new Set<string>();
  const mark = (ids: readonly string[], list: string[]): unknown =>
    list.push(...ids.filter((id) => !list.includes(id)));
  for (const folder of queue) {
    if (inventory.folders.length >= enough) break;
    if (inventory.folders.length >= LIMITS.folders) {
      inventory.unwalked.push(root);
      break;
    }
    const key = `${root}\n${folder}`;
    const summary = files.graph.whileLive(
      summarise,
      key,
      () => summarise(files, root, folder),
      sameJson,
    );
    if (summary.isProject) {
      inventory.nestedProjects.push(folder);
      continue;
    }
    inventory.folders.push(folder);
    if (summary.isUnreadable) inventory.unwalked.push(folder);
    const isSample =
      folder !== root && (samples.has(paths.dirname(folder)) || isSampleFolder(files, folder));
    if (isSample) samples.add(folder);
    const isWholeSample =
      isSample &&
      (wholeSamples.has(paths.dirname(folder)) ||
        (isSampleFolder(files, folder) && !isOrdinaryFolder(files, root, folder)));
    if (isWholeSample) wholeSamples.add(folder);
    const hasFiles = summary.skills.length + summary.marks.length > 0 || !!summary.pluginMarks;
    const isFixture = isSample || (hasFiles && isAmongTests(root, folder));
    for (const path of summary.prompts) inventory.prompts.push(path);
    inventory[isWholeSample ? 'samples' : 'instructions'].push(...summary.instructions);
    if (isFixture) inventory.samples.push(...summary.skills);
    for (const kind of isFixture ? [] : (['skills', 'others'] as const)) {
      for (const path of summary[kind]) inventory[kind].push(path);
    }
    const { instructions, skills, prompts } = inventory;
    if (instructions.length + skills.length + prompts.length > LIMITS.agentFiles) {
      const nothing = { instructions: [], skills: [], prompts: [], nestedProjects: [] };
      return {
        ...inventory,
        ...nothing,
        workingFolders: [root],
        unwalked: [root],
        isTooLarge: true,
      };
    }
    for (const below of summary.folders) if (!homes.includes(below)) queue.push(below);
    const { marks, ownMarks, pluginMarks } = summary;
    const isWorking = isFixture
      ? !isWholeSample && summary.instructions.length > 0
      : marks.length + summary.instructions.length > 0;
    if (folder !== root && ((!isWorking && !pluginMarks) || ownerOf(root, folder) !== folder))
      continue;
    if (folder === root || isWorking) inventory.workingFolders.push(folder);
    if (isFixture) continue;
    if (pluginMarks) inventory.plugins.push(folder);
    mark([...marks, ...(pluginMarks ?? [])], inventory.marks);
    mark([...ownMarks, ...(pluginMarks ?? [])], inventory.ownMarks);
  }
  return inventory;
}

function summarise(files: Files, root: string, folder: string): FolderSummary {
  const listing = files.listOrFault(folder);
  const entries = 'fault' in listing ? [] : listing;
  const names = new Set(entries.map(({ name }) => name));
  const { marks, ownMarks, pluginMarks } = marksIn(files, folder, names);
  const summary: FolderSummary = {
    marks,
    ownMarks,
    pluginMarks,
    others: otherFilesIn(files, root, folder, names),
    folders: [],
    instructions: [],
    skills: [],
    prompts: [],
    isProject:
      folder !== root &&
      ROOT_MARKERS.some((name) => names.has(name) && files.exists(paths.child(folder, name))),
    isUnreadable:
      'fault' in listing &&
      (listing.fault === 'unreadable' || files.read(folder).fault === 'misnamed'),
  };
  if (summary.isProject) return summary;
  const { isPrompt } = readConfig(files, root);
  // Anywhere else, `agents.md` or `claude.md` is most likely a page of documentation.
  const isPackage = folder === root || PACKAGE_MANIFESTS.some((name) => names.has(name));
  for (const { name, kind } of entries) {
    let list: string[] | undefined;
    if (kind === 'folder') list = summary.folders;
    else if (/^skill\.md$/i.test(name) && isSkillFileName(paths.child(folder, name)))
      list = summary.skills;
    else if (isInstructionName(name) || (isPackage && usualNameFor(name))) {
      list = summary.instructions;
    } else if (isPromptName(name)) list = summary.prompts;
    if (!list && !isPrompt) continue;
    const path = paths.child(folder, name);
    const isNamedPrompt =
      kind !== 'folder' && list !== summary.prompts && isPrompt?.(paths.relativePosix(root, path));
    if ((!list && !isNamedPrompt) || isSkipped(files, root, path, kind === 'folder')) continue;
    list?.push(path);
    // A folder by such a name stands where the file should be, and is reported as one.
    if (kind === 'folder' && name === 'SKILL.md') summary.skills.push(path);
    if (kind === 'folder' && name.endsWith('.md') && isInstructionName(name)) {
      summary.instructions.push(path);
    }
    if (isNamedPrompt) summary.prompts.push(path);
  }
  return summary;
}
