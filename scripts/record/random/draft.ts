import type { Probe } from '../probe';
import type { Dice } from './dice';

/** A workspace in the making. */
export interface Draft {
  dice: Dice;
  /** Of the harness. Without one, it is the newest recorded. */
  version?: string;
  files: Probe['files'];
  env: Record<string, string>;
  args: string[];
  /** The project's top folder: beside the home, in it, or the home itself. */
  repo: string;
  /** The folders that hold the project, from the workspace's top down. */
  above: string[];
  /** From `repo` down to the working folder. */
  chain: string[];
  cwd: string;
}

/** Where one harness looks, so that most of a workspace concerns it. */
export interface Places {
  /** Instruction files in any folder; the first is the usual one. */
  names: string[];
  homeFiles: string[];
  /** Skill roots in any folder; the first is the usual one. */
  skillRoots: string[];
  homeSkillRoots: string[];
  /** Bytes of instructions around which something changes. */
  budget: number;
  /** Set where the winner of a shared name changes from run to run. */
  uniqueSkillNames?: boolean;
  /** Adds what depends on the instructions and skills, once those are written. */
  finish?(): void;
}

/** Writes a harness's config files and variables, and says where it then looks. */
export type Setup = (draft: Draft) => Places;

export const SKILL_NAMES = [
  'tides',
  'ship',
  'pdf-tools',
  'a1',
  'zebra',
  'deploy',
  'tides-2',
  'lint-fix',
];

/** Moves a home through its variable now and then, and returns where it is. */
export function movableHome(draft: Draft, variable: string, usual: string): string {
  if (!draft.dice.chance(12)) return usual;
  const folder = `moved/${variable.toLowerCase()}`;
  draft.env[variable] = `{ROOT}/${folder}`;
  draft.files[folder] = null;
  return folder;
}
