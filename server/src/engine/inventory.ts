// One walk of a project: its agent files, the folders an agent may start in, the harnesses' marks.
import { sameJson, type Files } from '../files/files';
import { LIMITS } from '../files/limits';
import * as paths from '../files/paths';
import { HARNESSES } from '../harnesses';
import { isSkillFileName } from '../syntax/skill';
import { CONFIG_NAME } from './config/config';
import { readConfig } from './config/read';
import { isSkipped } from './ignored';
import { isInstructionName, PROJECT_FOLDERS, usualNameFor } from './patterns';

export interface Inventory {
  readonly instructions: readonly string[];
  readonly skills: readonly string[];
  readonly prompts: readonly string[];
  /** The root, and each folder with an instruction file or a harness's mark, shallow ones first. */
  readonly workingFolders: readonly string[];
  readonly folders: readonly string[];
  /** Ids of the harnesses whose marks were seen. */
  readonly marks: readonly string[];
  /** Folders with a `.git` or a config of their own. They are not walked. */
  readonly nestedProjects: readonly string[];
  /** Folders that could not be listed, and the root if a limit stopped the walk. */
  readonly unwalked: readonly string[];
  /** It has too many agent files, so none is listed. One that is named is still judged. */
  readonly isTooLarge?: true;
}

interface FolderSummary {
  folders: string[];
  instructions: string[];
  skills: string[];
  prompts: string[];
  marks: string[];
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
  const index = segments.findIndex((segment) => PROJECT_FOLDERS.has(segment));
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
    nestedProjects: [],
    unwalked: [],
  };
  const queue = [root];
  for (const folder of queue) {
    if (inventory.folders.length >= enough) break;
    if (inventory.folders.length >= LIMITS.folders) {
      inventory.unwalked.push(root);
      break;
    }
    const key = `${root}\n${folder}`;
    const summary = files.memo(summarise, key, () => summarise(files, root, folder), sameJson);
    if (summary.isProject) {
      inventory.nestedProjects.push(folder);
      continue;
    }
    inventory.folders.push(folder);
    if (summary.isUnreadable) inventory.unwalked.push(folder);
    for (const kind of ['instructions', 'skills', 'prompts'] as const) {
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
    const isMarked = summary.marks.length + summary.instructions.length > 0;
    if (folder === root || (isMarked && ownerOf(root, folder) === folder)) {
      inventory.workingFolders.push(folder);
      inventory.marks.push(...summary.marks.filter((id) => !inventory.marks.includes(id)));
    }
  }
  return inventory;
}

function summarise(files: Files, root: string, folder: string): FolderSummary {
  const listing = files.listOrFault(folder);
  const entries = 'fault' in listing ? [] : listing;
  const names = new Set(entries.map(({ name }) => name));
  const summary: FolderSummary = {
    folders: [],
    instructions: [],
    skills: [],
    prompts: [],
    marks: HARNESSES.filter((harness) => harness.isMarkedBy(names)).map(({ id }) => id),
    isProject:
      folder !== root &&
      ROOT_MARKERS.some((name) => names.has(name) && files.exists(paths.child(folder, name))),
    isUnreadable: 'fault' in listing && listing.fault === 'unreadable',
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
