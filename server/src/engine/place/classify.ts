// The one answer to what a file is and where it stands.

import * as paths from '../../files/paths';
import { textLinkTarget } from '../../files/text-link';
import { KINDS, type Kind } from '../../model/kinds';
import { skillDocument } from '../../syntax/skill';
import { isCaseFile } from '../facts/case-files';
import { isFragment } from '../project/installs';
import {
  harnessesMarkedBy,
  harnessFolderIn,
  isInstructionName,
  otherToolOf,
  PROJECT_FOLDERS,
  unmodelledKindOf,
  usualNameFor,
} from '../project/patterns';
import { Project } from '../project/project';
import { isPromptFile } from '../runs/prompt-files';
import type { Readings } from '../runs/readings';
import { catalogRunsFor, catalogRunsOf, isRendering, type CatalogRun } from '../runs/runs';
import type { Place } from './place';
import { isSkillRoot, pluginRootOf, runsMissingLink, writableRootsOf } from './roots';

/** Folders in which a harness's own folder keeps things other than installed skills. */
const NOT_FOR_SKILLS = new Set(['plugins', 'extensions', 'worktrees', 'templates', 'hooks']);
const SKILL_FOLDERS = new Set(['assets', 'references', 'scripts', 'templates']);

type Position = Pick<Place, 'code' | 'meant'>;

const IN_PLACE: Position = { code: 'in-place' };

/** `readings` are those of the runs that judge the file. */
export function classify(
  project: Project,
  path: string,
  readings: Readings,
  isNamedSkill: boolean,
): Place {
  const kind = readings.kind ?? (isNamedSkill ? 'skill' : kindOf(project, path, readings));
  const isUnlisted = kind === 'skill' && !readings.kind;
  const isUnseen =
    kind === 'instructions' && readings.fates.every(({ part }) => part.status === 'unseen');
  const position = isUnlisted
    ? ofSkill(project, path, isNamedSkill)
    : isUnseen
      ? ofInstructions(project, path)
      : IN_PLACE;
  return { kind, form: kind && KINDS[kind].form, ...position };
}

/** For a file that no source holds. */
function kindOf(
  project: Project,
  path: string,
  { fates, losses, readers }: Readings,
): Kind | undefined {
  // An import is a part of the instructions that hold it.
  const isImported = fates.some(({ part }) => part.kind === 'file');
  if (isImported || isInstructionName(paths.basename(path))) return 'instructions';
  // Of the files that a prompt reads, those that are not Markdown and give no section hold its tools.
  const isIncluded =
    fates.some((fate) => isRendering(fate) && fate.part.kind === 'section') ||
    (path.endsWith('.md') && readers.some(isRendering));
  if (isIncluded || isPromptFile(project, path)) return 'prompt';
  if (fates.length + losses.length + readers.length > 0 || path === project.config.path)
    return 'config';
  if (isCaseFile(project, path)) return 'config';
  if (usualNameFor(paths.basename(path)) && project.inventory.instructions.includes(path))
    return 'instructions';
  return isMeantAsSkill(project, path) ? 'skill' : undefined;
}

/** A link, saved as text or leading nowhere, or a file by another name that is written as a skill. */
function isMeantAsSkill(project: Project, path: string): boolean {
  const { files, root } = project;
  const isInHarnessFolder = harnessFolderIn(paths.relativePosix(root, path).split('/')) >= 0;
  if (!paths.extname(path) && isInHarnessFolder && textLinkTarget(files, path)) return true;
  if (!files.exists(path)) return runsMissingLink(files, path, catalogRunsOf(project)).length > 0;
  const [runs, folder] = [catalogRunsOf(project), paths.dirname(path)];
  const isInRoot =
    path.endsWith('.md') &&
    (isSkillRoot(runs, folder) ||
      (pluginRootOf(runs, path) === folder && !files.exists(paths.child(folder, 'SKILL.md'))));
  const file = isInRoot && files.tryRead(path);
  return !!file && ['name', 'description'].every((key) => skillDocument(file).field(key));
}

function ofInstructions(project: Project, path: string): Position {
  const [name, folder] = [paths.basename(path), paths.dirname(path)];
  const usual = usualNameFor(name) ?? name;
  if (usual !== name) return { code: 'wrong-name', meant: paths.child(folder, usual) };
  if (!paths.isWithin(project.root, path)) return IN_PLACE;
  if (!project.harnesses.some(({ patterns }) => patterns.instructions?.includes(name))) {
    return harnessesMarkedBy(name).length > 0 ? { code: 'other-harness' } : IN_PLACE;
  }
  if (!PROJECT_FOLDERS.has(paths.basename(folder))) return IN_PLACE;
  return { code: 'in-harness-folder', meant: paths.child(paths.dirname(folder), name) };
}

function ofSkill(project: Project, path: string, isNamedSkill: boolean): Position {
  const { files } = project;
  const runs = catalogRunsFor(project, path);
  if (runs.length === 0) return IN_PLACE;
  const folder = paths.dirname(path);
  const holdsSkill = (each: string): boolean => files.isFile(paths.child(each, 'SKILL.md'));
  const base = paths.isWithin(project.root, path)
    ? project.root
    : (paths.ancestors(path).at(-1) ?? path);
  const top = skillAreaOf(base, path, runs);
  const isBundled = top
    ? paths.descent(top, folder).slice(1, -1).some(holdsSkill)
    : paths
        .descent(base, folder)
        .some((each) => SKILL_FOLDERS.has(paths.basename(each)) && holdsSkill(paths.dirname(each)));
  if (!top && !isBundled) return ofPublished(project, path, isNamedSkill, runs);
  if (!files.tryRead(path)) return { code: 'broken-link' };
  if (isBundled) return { code: 'bundled' };

  const root = writableRootsOf(runs).find((each) => paths.isWithin(each, path));
  if (root === folder) return isNamedSkill ? { code: 'no-folder' } : withoutFolder(path);
  if (paths.basename(path) !== 'SKILL.md')
    return { code: 'wrong-name', meant: paths.child(folder, 'SKILL.md') };
  if (root === undefined) return { code: 'outside-roots' };
  if (root === paths.dirname(folder)) return { code: 'skipped-folder' };
  return { code: 'too-deep', meant: paths.child(root, paths.basename(folder)) };
}

function withoutFolder(path: string): Position {
  return { code: 'no-folder', meant: paths.child(path.replace(/\.md$/, ''), 'SKILL.md') };
}

/** Outside the harnesses' folders. Elsewhere than among skills, a `skill.md` may be a page of a site. */
function ofPublished(
  { files, ownInstalls }: Project,
  path: string,
  isNamedSkill: boolean,
  runs: readonly CatalogRun[],
): Position {
  const folder = paths.dirname(path);
  const root = pluginRootOf(runs, path);
  if (!isNamedSkill) return root === folder ? withoutFolder(path) : IN_PLACE;
  if (isFragment(ownInstalls, path)) return { code: 'fragment' };
  const meant = paths.child(folder, 'SKILL.md');
  const isMisnamed = (): boolean => {
    const above = paths.dirname(folder);
    const hasSister = files
      .list(above)
      .some(({ name }) => files.isFile(paths.join(above, name, 'SKILL.md')));
    return !files.exists(meant) && (!!root || paths.basename(above) === 'skills' || hasSister);
  };
  return path !== meant && isMisnamed() ? { code: 'wrong-name', meant } : { code: 'published' };
}

/** The root or the harness's folder that the skill lies in, which shows that it was meant to load. */
function skillAreaOf(base: string, path: string, runs: readonly CatalogRun[]): string | undefined {
  const source = runs
    .flatMap(({ catalog }) => catalog.roots)
    .find(({ root }) => paths.isWithin(root, path));
  const segments = paths.relativePosix(base, path).split('/');
  const index = harnessFolderIn(segments);
  const isBesideRoot = index >= 0 && !NOT_FOR_SKILLS.has(segments[index + 1] ?? '');
  return (
    source?.root ?? (isBesideRoot ? paths.join(base, ...segments.slice(0, index + 1)) : undefined)
  );
}

/** The kind of a file that is read in a way that Preamble does not know, or by another program. */
export function unmodelledKindIn(
  project: Project,
  path: string,
  harnesses = project.harnesses,
): Kind | undefined {
  const known = harnesses.map((harness) =>
    unmodelledKindOf(harness, project.session(harness), path),
  );
  return known.find(Boolean) ?? (otherToolOf(path) && 'instructions');
}
