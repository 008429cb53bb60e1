// "Does this file reach the model?" for the status bar, the matrix and the Explorer.
import type { Status } from '../../assembly/model';
import { isSkillFileName } from '../../documents/skill';
import * as paths from '../../files/paths';
import { HARNESSES, PROMPT } from '../../harnesses';
import { listOf, t } from '../../i18n';
import type { FileView, Matrix, ProjectView, ReachView } from '../../protocol';
import type { Project } from '../project';
import { matrixRowsOf, whyOf, type FileReach, type Reach } from '../reach';
import type { Workspace } from '../workspace';
import { statusView } from './labels';
import { linkTo } from './places';
import type { Steps } from './steps';

/** A harness that never looks at a file is no fault in it, as long as another one does. */
const WORST_FIRST: readonly Status[] = [
  'dropped',
  'omitted',
  'truncated',
  'overridden',
  'loaded',
  'on-demand',
  'duplicate',
  'disabled',
  'unseen',
];

/** Asking only the harnesses that apply spares the others' catalogs, which may be long. */
export function whyView(project: Project, path: string, asksAll = false): FileView | undefined {
  const kind = project.kindOf(path);
  if (kind === 'other' || kind === 'config') return undefined;
  return fileView(
    project,
    whyOf(project, path, undefined, asksAll ? HARNESSES : project.harnesses),
  );
}

export function* matrixView(project: Project): Steps<Matrix> {
  const applying = project.harnesses;
  const columns = [...new Set([...applying, ...HARNESSES])];
  const files: FileView[] = [];
  for (const { path, kind } of matrixRowsOf(project)) {
    const reach = whyOf(project, path, undefined, columns).harnesses;
    const harnesses = reach.filter(({ harness }) => harness !== PROMPT);
    files.push(fileView(project, { path, kind, harnesses }));
    yield;
  }
  return {
    harnesses: columns.map((each) => ({ title: each.title, applies: applying.includes(each) })),
    files,
  };
}

export function* projectViews(workspace: Workspace): Steps<ProjectView[]> {
  const byRoot = new Map<string, FileView[]>();
  for (const [path, project] of workspace.filesUnder(workspace.settings.folders)) {
    const view = whyView(project, path);
    yield;
    if (!view) continue;
    const files = byRoot.get(project.root) ?? [];
    files.push(view);
    byRoot.set(project.root, files);
  }
  return [...byRoot].map(([root, files]) => ({ root, name: paths.basename(root), files }));
}

function fileView(project: Project, { path, kind, harnesses }: FileReach): FileView {
  const isPrompt = kind === 'prompt';
  const asked = harnesses.filter(({ harness }) => !isPrompt || harness === PROMPT);
  const judges = asked.filter(({ applies }) => applies);
  const status = WORST_FIRST.find((each) => judges.some((judge) => judge.status === each));
  const those = judges.filter((judge) => judge.status === status);
  const { statusLabel } = statusView(status ?? 'unseen');
  const names = listOf(those.map(({ harness }) => harness.title));
  const label = project.display(path);
  const segments = label.split(/[\\/]/);
  const named = Math.max(0, segments.length - (isSkillFileName(path) ? 2 : 1));
  return {
    path,
    label,
    kind: isPrompt || kind === 'skill' ? kind : 'instructions',
    name: segments[named] ?? label,
    folder: segments.slice(0, named).join('/'),
    status: status ?? 'unseen',
    statusLabel,
    summary: those.length === judges.length ? statusLabel : t('{0} in {1}', statusLabel, names),
    reach: asked.map((reach) => reachView(project, reach)),
  };
}

function reachView(project: Project, reach: Reach): ReachView {
  const { harness, applies, status, reason, bytes, sentBytes, cause, responsible } = reach;
  return {
    title: harness.title,
    applies,
    ...statusView(status),
    reason,
    bytes,
    sentBytes,
    cause: linkTo(project, cause.at),
    responsible: responsible && linkTo(project, responsible.at),
  };
}
