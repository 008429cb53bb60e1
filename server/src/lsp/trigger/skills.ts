// Skills and their cases, as the editor lists them.
import { caseFilesOf, filesUnder, recordOf, type Project } from '../../engine';
import { placeOf } from '../../features/preview/places';
import { casesOf, namesOf } from '../../features/trigger/cases';
import * as paths from '../../files/paths';
import type { Harness } from '../../model/harness';
import type { SkillView } from '../../protocol';
import { stringOf } from '../../syntax/data';
import { isSkillFileName, skillDocument } from '../../syntax/skill';
import { isCaseFileName } from '../../syntax/trigger-cases';
import type { ServerContext } from '../context';

/** Those in the open folders, and any other that is open. */
export function* skillViews(
  { workspace, openPaths }: ServerContext,
  all = false,
): Generator<void, SkillView[]> {
  const views: SkillView[] = [];
  const targets = [...workspace.settings.folders, ...openPaths.filter(isSkillFileName)];
  for (const [path, project] of filesUnder(workspace, targets, { home: false })) {
    if (!isSkillFileName(path) || (!all && caseFilesOf(project, path).length === 0)) continue;
    yield;
    const view = skillView(project, path);
    if (view && (all || view.cases.length + view.faults.length > 0)) views.push(view);
  }
  return views;
}

/** `asked` is the skill's file, or one with its cases. */
export function skillView(project: Project, asked: string): SkillView | undefined {
  const path = isCaseFileName(paths.basename(asked))
    ? project.inventory.skills.find((skill) => caseFilesOf(project, skill).includes(asked))
    : asked;
  const file = path && isSkillFileName(path) && project.files.tryRead(path);
  if (!file || recordOf(project, path).code === 'bundled') return undefined;
  const description = skillDocument(file).field('description');
  const { cases, faults } = casesOf(project, path);
  return {
    path,
    name: namesOf(project, path)[0] ?? '',
    folder: project.display(paths.dirname(path)),
    description: stringOf(description?.value) ?? '',
    place: placeOf(project, file.at(description?.key ?? { start: 0, end: 0 })),
    harnesses: testedBy(project, path).map(({ id, title }) => ({ id, title })),
    cases: cases.flatMap(({ at, ...rest }) => (at ? { ...rest, place: placeOf(project, at) } : [])),
    faults: faults.map(({ at, message }) => ({
      place: placeOf(project, at),
      message: String(message),
    })),
  };
}

/** The project's harnesses that look at the skill, or all of them if none does. */
export function testedBy(project: Project, path: string): Harness[] {
  const { fates } = recordOf(project, path);
  const known = project.harnesses.filter(({ skillTool }) => skillTool);
  const reading = known.filter(({ id }) => fates.some(({ harness }) => harness.id === id));
  return [reading, known].find(({ length }) => length > 0) ?? [...project.harnesses];
}
