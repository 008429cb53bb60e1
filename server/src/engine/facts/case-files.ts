// The files that hold a skill's trigger cases.
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import { sameJson } from '../../files/files';
import { isCaseFileName } from '../../syntax/trigger-cases';
import type { Project } from '../project/project';

const EVALS = 'evals';

/** Those in its folder and its `evals/`. A project's only skill also has those in the root's `evals/`. */
export const caseFilesOf = query((project: Project, skill: string): readonly string[] => {
  const { files, root, inventory } = project;
  const folder = paths.dirname(skill);
  const isOnly = inventory.skills.length === 1 && inventory.skills[0] === skill;
  const folders = [
    folder,
    ...(isOnly ? [folder, root] : [folder]).map((each) => paths.child(each, EVALS)),
  ];
  return [...new Set(folders)].flatMap((each) =>
    files
      .list(each)
      .filter(({ name, kind }) => kind !== 'folder' && isCaseFileName(name))
      .map(({ name }) => paths.child(each, name)),
  );
}, sameJson);
