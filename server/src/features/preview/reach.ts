// "Does this file reach the model?" for the status bar, the matrix and the Explorer.
// The Explorer's answer yields after each file, so that the server can answer a keystroke.
import {
  filesUnder,
  homeFilesOf,
  misplacementIn,
  projectOf,
  recordOf,
  unmodelledKindIn,
  type Project,
  type Reach,
  type Workspace,
} from '../../engine';
import { HARNESSES } from '../../harnesses';
import { listOf, sentences, t } from '../../i18n';
import { distinctBy } from '../../lists';
import type { Status } from '../../model/assembly';
import type { Cause } from '../../model/cause';
import type { Assembler } from '../../model/harness';
import { KINDS, type Kind } from '../../model/kinds';
import type { FileView, ProjectView, ReachView } from '../../protocol';
import { isSkillFileName } from '../../syntax/skill';
import { answersOf, whyOf } from '../reach';
import { statusView } from './labels';
import { linkTo } from './places';

const LOSSES: readonly Status[] = ['dropped', 'omitted', 'truncated', 'overridden'];
/** A harness that never looks at a file is no fault in it, as long as another one does. */
const WORST_FIRST: readonly Status[] = [
  ...LOSSES,
  'not-modelled',
  'loaded',
  'on-demand',
  'duplicate',
  'disabled',
  'unseen',
];

/** Asking only the harnesses that apply spares the others' catalogs, which may be long. */
export function whyView(project: Project, path: string, asksAll = false): FileView | undefined {
  const form = recordOf(project, path).form;
  if (form ? form === 'settings' : !unmodelledKindIn(project, path)) return undefined;
  const reach = whyOf(project, path, undefined, asksAll ? HARNESSES : project.harnesses);
  const answers = form === 'template' ? answersOf({ ...reach, harnesses: [] }) : answersOf(reach);
  return fileView(project, path, reach.kind ?? 'instructions', answers);
}

export function* projectViews(workspace: Workspace): Generator<void, ProjectView[]> {
  const { folders } = workspace.settings;
  const own = filesUnder(workspace, folders, { home: false });
  const projects = [...folders.map((folder) => projectOf(workspace, folder)), ...own.values()];
  const views: ProjectView[] = [];
  for (const project of distinctBy(projects, ({ root }) => root)) {
    const { root } = project;
    // A home file is in every project that reads it, and may fare differently in each.
    const judges = new Map(homeFilesOf(project).map((path) => [path, project]));
    const listed = [...own].filter(([path, judge]) => judge.root === root && !judges.has(path));
    const files: FileView[] = [];
    const others = project.inventory.others
      .filter((path) => !own.has(path))
      .map((path) => [path, project] as const);
    for (const [path, judge] of [...listed, ...others, ...judges]) {
      const view = whyView(judge, path);
      if (view) files.push(view);
      yield;
    }
    if (files.length > 0)
      views.push({ root, name: workspace.nameOf(root), files: files.sort(failuresFirst) });
  }
  return views;
}

export function failuresFirst(a: FileView, b: FileView): number {
  return Number(b.isFailure) - Number(a.isFailure);
}

export function fileView(
  project: Project,
  path: string,
  kind: Kind,
  answers: readonly Reach[],
): FileView {
  const reach = answers.map((each) => reachView(project, path, each));
  const judges = reach.filter(({ applies }) => applies);
  const isFailure = judges.some((judge) => judge.isFailure);
  const telling = judges.filter((judge) => judge.isFailure === isFailure);
  const status = WORST_FIRST.find((each) => telling.some((judge) => judge.status === each));
  const those = telling.filter((judge) => judge.status === status);
  const { statusLabel } = statusView(status ?? 'unseen');
  const names = listOf(those.map(({ title }) => title));
  const summary =
    those.length === judges.length ? statusLabel : t('{0} in {1}', statusLabel, names);
  const isAsInstalled = answers.some(({ asInstalled }) => asInstalled);
  const label = project.display(path);
  const segments = label.split(/[\\/]/);
  const named = Math.max(0, segments.length - (isSkillFileName(path) ? 2 : 1));
  return {
    path,
    label,
    group: { order: Object.keys(KINDS).indexOf(kind), title: KINDS[kind].plural() },
    name: segments[named] ?? label,
    folder: segments.slice(0, named).join('/'),
    status: status ?? 'unseen',
    statusLabel,
    summary: isAsInstalled ? t('{0}, as installed', summary) : summary,
    isFailure,
    isAsInstalled,
    reach,
  };
}

export function isLoss(status: Status): boolean {
  return LOSSES.includes(status);
}

/** Whether the harness loses all or some of a file that was meant for it. */
export function isFailureIn(
  project: Project,
  path: string,
  harness: Pick<Assembler, 'id'>,
  status: Status,
): boolean {
  if (status !== 'unseen') return isLoss(status);
  return !!(misplacementIn(project, path, harness) ?? unseenFaultOf(project, path, harness));
}

/** The error for which the harness would drop a file, if it came to see it. */
export function unseenFaultOf(
  project: Project,
  path: string,
  { id }: Pick<Assembler, 'id'>,
): Cause | undefined {
  return recordOf(project, path).losses.find(
    ({ harness, cause }) => harness.id === id && cause.severity === 'error',
  )?.cause;
}

function reachView(project: Project, path: string, reach: Reach): ReachView {
  const { harness, applies, status, reason, bytes, sentBytes, cause, responsible } = reach;
  const fault = status === 'unseen' ? unseenFaultOf(project, path, harness) : undefined;
  return {
    title: harness.title,
    applies,
    isFailure: applies && isFailureIn(project, path, harness, status),
    ...statusView(status),
    reason: sentences(reach.asInstalled && t('As installed:'), reason, fault?.reason),
    bytes,
    sentBytes,
    cause: linkTo(project, (fault ?? cause).at),
    responsible: responsible && linkTo(project, responsible.at),
  };
}
