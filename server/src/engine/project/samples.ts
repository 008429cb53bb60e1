// Folders whose agent files are there to be tested or copied, and not to be read by an agent.
import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { harnessFolderIn } from './patterns';

const NEVER_SKILLS = /^(?:_?template|(?:sample|example|dummy)[-_]?skills)$/i;
const SAMPLES =
  /^(?:_{0,2}(?:(?:test[-_]?)?fixtures?|snapshots?|templates?|mocks)_{0,2}|test[-_]?data)$/i;
const ORDINARY = /^(?:fixtures?|snapshots?|templates?|mocks)$/i;
const TESTS = /^(?:_{0,2}tests?_{0,2}|e2e)$/i;

/** `templates` in `skills` is a skill, and so is a folder of such a name that holds one. */
export function isSampleFolder(files: Files, folder: string): boolean {
  const [name, above] = [paths.basename(folder), paths.basename(paths.dirname(folder))];
  return (
    NEVER_SKILLS.test(name) ||
    (SAMPLES.test(name) && above !== 'skills' && !files.exists(paths.child(folder, 'SKILL.md')))
  );
}

/** Applications have folders of these names too, and an AGENTS.md in one is for those who work there. */
export function isOrdinaryFolder(files: Files, root: string, folder: string): boolean {
  const isInSkill = paths
    .descent(root, folder)
    .some((each) => files.exists(paths.child(each, 'SKILL.md')));
  return ORDINARY.test(paths.basename(folder)) && !isAmongTests(root, folder) && !isInSkill;
}

/** Whether the folder lies among tests. An AGENTS.md there is for those who write them. */
export function isAmongTests(root: string, folder: string): boolean {
  const segments = paths.relativePosix(root, folder).split('/');
  const index = segments.findIndex((segment) => TESTS.test(segment));
  const harness = harnessFolderIn(segments);
  return (
    index >= 0 && (harness < 0 || harness > index) && !segments.slice(0, index).includes('skills')
  );
}

/** Whether the folder is, or lies in, one of samples. */
export function isInSamples(files: Files, root: string, folder: string): boolean {
  return paths
    .descent(root, folder)
    .slice(1)
    .some((each) => isSampleFolder(files, each));
}
