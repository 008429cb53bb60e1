// Folders whose agent files are there to be tested or copied, and not to be read by an agent.

import { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import { harnessFolderIn } from './patterns';

const NEVER_SKILLS = /^(?:_?template|(?:sample|example|dummy)[-_]?skills)$/i;
const SAMPLES =
  /^(?:_{0,2}(?:(?:test[-_]?)?fixtures?|snapshots?|templates?|mocks)_{0,2}|test[-_]?data)$/i;
/** Applications have folders of these names too. */
const ORDINARY = /^(?:fixtures?|snapshots?|templates?|mocks)$/i;
const TESTS = /^(?:_{0,2}tests?_{0,2}|e2e)$/i;

/**
 * In `samples` every agent file is one. Among `tests` and in an application's `assets` the skills
 * are, while an AGENTS.md is for those who work there.
 */
export type SampleFolder = 'samples' | 'assets' | 'tests';

export const sampleFolderOf = query(
  (files: Files, root: string, folder: string): SampleFolder | undefined => {
    if (folder.length <= root.length) return undefined;
    const [name, parent] = [paths.basename(folder), paths.dirname(folder)];
    const above = sampleFolderOf(files, root, parent);
    const holdsSkill = (each: string): boolean => files.exists(paths.child(each, 'SKILL.md'));
    if (above === 'samples') return above;
    // `templates` in `skills` is a skill, and so is a folder of such a name that holds one.
    if (
      NEVER_SKILLS.test(name) ||
      (SAMPLES.test(name) && paths.basename(parent) !== 'skills' && !holdsSkill(folder))
    ) {
      const isOrdinary =
        ORDINARY.test(name) && above !== 'tests' && !paths.descent(root, folder).some(holdsSkill);
      return isOrdinary ? 'assets' : 'samples';
    }
    if (above || !TESTS.test(name)) return above;
    const segments = paths.relativePosix(root, folder).split('/');
    return harnessFolderIn(segments) < 0 && !segments.includes('skills') ? 'tests' : undefined;
  },
  Object.is,
);

/** Whether a check of `root` passes over this project inside it. */
export function isSampleProject(files: Files, root: string, nested: string): boolean {
  return (sampleFolderOf(files, root, nested) ?? 'tests') !== 'tests';
}
