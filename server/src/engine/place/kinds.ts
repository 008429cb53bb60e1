import * as paths from '../../files/paths';
import { KINDS, type Form, type Kind } from '../../model/kinds';
import { isSkillFileName } from '../../syntax/skill';
import { promptRecordOf, recordOf } from '../facts/record';
import { isInstructionName, unmodelledKindOf } from '../project/patterns';
import type { Project } from '../project/project';
import { isPromptFile } from '../runs/prompt-files';
import { catalogRunsOf } from '../runs/runs';
import { isStraySkill, isTextLinkAmongRoots } from './skill-place';

/**
 * What a file is to the runs that read it, or else by its name and place. Nothing for any other
 * file, and for one that Preamble does not model.
 */
export function kindOf(project: Project, path: string): Kind | undefined {
  const { kind, fates, hits, readers } = recordOf(project, path);
  // An import is in no source, and is a part of the instructions that hold it.
  const isImported = fates.some(({ part }) => part.kind === 'file');
  const isRead = fates.length + hits.length + readers.length > 0 || path === project.config.path;
  return (
    kind ??
    (isImported ? 'instructions' : undefined) ??
    kindByName(path) ??
    kindInPrompts(project, path) ??
    (isRead ? 'config' : kindByPlace(project, path))
  );
}

export function formOf(project: Project, path: string): Form | undefined {
  const kind = kindOf(project, path);
  return kind && KINDS[kind].form;
}

/** The kind of a file that some harness reads in a way that Preamble does not know. */
export function unmodelledKindIn(
  project: Project,
  path: string,
  harnesses = project.harnesses,
): Kind | undefined {
  return harnesses
    .map((harness) => unmodelledKindOf(harness, project.session(harness), path))
    .find(Boolean);
}

function kindByName(path: string): Kind | undefined {
  if (isSkillFileName(path)) return 'skill';
  return isInstructionName(paths.basename(path)) ? 'instructions' : undefined;
}

/** Of the files that a prompt reads, those that are not Markdown and give no section hold its tools. */
function kindInPrompts(project: Project, path: string): Kind | undefined {
  const { fates, readers } = promptRecordOf(project, path);
  const isIncluded =
    fates.some(({ part }) => part.kind === 'section') ||
    (path.endsWith('.md') && readers.length > 0);
  return isIncluded || isPromptFile(project, path) ? 'prompt' : undefined;
}

/** For a file that is misnamed, and lies where one of its kind is looked for. */
function kindByPlace(project: Project, path: string): Kind | undefined {
  if (project.inventory.instructions.includes(path)) return 'instructions';
  if (isTextLinkAmongRoots(project, path)) return 'skill';
  if (!path.endsWith('.md') && project.files.exists(path)) return undefined;
  return isStraySkill(project.files, path, catalogRunsOf(project)) ? 'skill' : undefined;
}
