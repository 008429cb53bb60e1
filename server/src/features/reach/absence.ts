// Why a file has no part in a run.
import { isSkillFileName } from '../../syntax/skill';
import * as paths from '../../files/paths';
import type { Assembler, Harness, Session } from '../../model/harness';
import { listOf, sentences, t } from '../../i18n';
import { baseAssemblyOf, catalogOf } from '../../engine/assemble';
import { ownerOf } from '../../engine/inventory';
import type { Project } from '../../engine/project';
import { workingFoldersOf } from '../../engine/runs';
import { verdictIn, type Verdict } from './verdict';

const PLACE_RULES = ['skill/location', 'instructions/unseen'];

/** The nearest folder above the file that an agent would be started in. */
export function ownFolderOf(project: Project, path: string): string {
  const { root } = project;
  if (!project.owns(path)) return root;
  const working = workingFoldersOf(project);
  const owner = ownerOf(root, paths.dirname(path));
  const isSkillWithoutRoot = isSkillFileName(path) && owner === paths.dirname(path);
  if (project.kindOf(path) === 'instructions' && project.fates(path).length === 0) return owner;
  const above = paths.ancestors(isSkillWithoutRoot ? paths.dirname(owner) : owner);
  return above.find((folder) => working.includes(folder)) ?? root;
}

export function absence(
  project: Project,
  harness: Harness,
  session: Session,
  path: string,
  isSkill = isSkillFileName(path) || project.kindOf(path) === 'skill',
): Verdict {
  const own = ownFolderOf(project, path);
  const later = (folder: string): string =>
    t('It is added when the agent works on a file in `{0}`.', project.display(folder));
  const laterNames = harness.onDemandNames?.(session);
  const holder = paths.dirname(path);
  if (laterNames && holder !== session.cwd && paths.isWithin(session.cwd, holder)) {
    const first = laterNames.find((name) => project.files.exists(paths.child(holder, name)));
    if (first === paths.basename(path)) return { status: 'on-demand', reason: later(holder) };
  }
  const fromOwn =
    own === session.cwd
      ? undefined
      : verdictIn(project, harness, project.session(harness, { cwd: own }), path);
  if (fromOwn && (fromOwn.status === 'loaded' || fromOwn.status === 'truncated')) {
    const folder = project.display(own);
    const isLater =
      harness.loadsOnDemand &&
      !laterNames &&
      !isSkillFileName(path) &&
      paths.isWithin(session.cwd, own);
    const reason = isLater
      ? later(own)
      : t('It is read only when {0} starts in `{1}` or below.', harness.title, folder);
    return {
      status: isLater ? 'on-demand' : 'unseen',
      reason:
        fromOwn.status === 'loaded'
          ? reason
          : sentences(reason, t('Started there, it is cut. {0}', fromOwn.reason)),
    };
  }
  if (baseAssemblyOf(harness, session).configFiles?.includes(path)) {
    return {
      status: 'unseen',
      reason: t('It is read as configuration. None of its text is sent.'),
    };
  }
  if (!isSkill) {
    const names = listOf(harness.instructionNames);
    const reason = harness.instructionNames.includes(paths.basename(path))
      ? t('{0} does not look for instructions in this folder.', harness.title)
      : t('{0} does not read this file. It looks for {1}.', harness.title, names);
    return { status: 'unseen', reason: misplacement(project, path, harness) ?? reason };
  }
  const scanned = catalogOf(harness, session)?.spec.roots.map((root) => root.path) ?? [];
  const isInRoot = scanned.some((root) => paths.isWithin(root, path));
  const fault = isInRoot ? misplacement(project, path, harness) : undefined;
  if (fault) return { status: 'unseen', reason: fault };
  const roots = scanned.map((root) => project.display(root));
  const reason =
    roots.length > 0
      ? t(
          '{0} does not find it. It looks for skills in {1}.',
          harness.title,
          listOf([...new Set(roots)]),
        )
      : t('{0} lists no skills in this set-up.', harness.title);
  return { status: 'unseen', reason };
}

/** What is wrong with the file's name or place, where a rule has worked that out. */
export function misplacement(
  project: Project,
  path: string,
  harness: Assembler,
): string | undefined {
  return project
    .findings(path, 'file')
    .find(({ rule, harnesses }) => PLACE_RULES.includes(rule) && harnesses.includes(harness.id))
    ?.message;
}
