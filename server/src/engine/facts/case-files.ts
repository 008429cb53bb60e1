// The files that hold a skill's trigger cases.
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import { sameJson } from '../../files/files';
import { caseDocument, isCaseFileName } from '../../syntax/trigger-cases';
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

/** Whether it is one of those, and is about cases. */
export function isCaseFile(project: Project, path: string): boolean {
  const { files } = project;
  const file = isCaseFileName(paths.basename(path)) && files.tryRead(path);
  if (!file) return false;
  const { cases, faults } = caseDocument(file);
  const near = paths
    .ancestors(path)
    .slice(1, 3)
    .map((folder) => paths.child(folder, 'SKILL.md'));
  const isOfSkill = [...near, ...project.inventory.skills.slice(0, 1)].some(
    (skill) => files.isFile(skill) && caseFilesOf(project, skill).includes(path),
  );
  return isOfSkill && cases.length + faults.length > 0;
}
