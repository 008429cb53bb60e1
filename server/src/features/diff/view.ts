import { homeFilesOf, projectOf, recordOf, type Project } from '../../engine';
import { listOfSome, sentences, t, withThousands } from '../../i18n';
import { groupBy, sum } from '../../lists';
import type { ReportRow, ReportSection, ReportView, Tone } from '../../protocol';
import { shownName } from '../preview/part-names';
import { patchOf } from '../shared/patch';
import type { Size } from '../shared/tokens';
import type { Change, RevisionDiff, TargetDiff } from './report';

const MOST_FOLDERS = 3;
const SHORT_ID = 7;
const TONES: Partial<Record<Change['change'], Tone>> = {
  lost: 'bad',
  unsent: 'bad',
  added: 'good',
  restored: 'good',
};

export function diffView(project: Project, diff: RevisionDiff): ReportView {
  const { ref, commit, targets, losses, unchecked } = diff;
  const revision = commit.startsWith(ref) ? ref : `${ref} (${commit.slice(0, SHORT_ID)})`;
  const changes = sum(targets.map((each) => each.changes.length + each.refusals.length));
  const sections = targets.map((target): ReportSection => ({
    title: target.title,
    rows: [
      ...target.refusals.map((refusal): ReportRow => {
        const note = String(refusal);
        return { tone: 'bad', label: t('refused'), name: t('the whole request'), note };
      }),
      ...target.changes.map((change) => rowOf(project, change)),
    ],
    notes: totalsOf(project, target),
  }));
  const uncompared = unchecked.map(({ path, reason }): ReportRow => {
    const name = path ? project.display(path) : t('the whole request');
    return { tone: 'plain', label: t('not compared'), name, path, note: String(reason) };
  });
  const isWhole = uncompared.length === 0;
  const sameness = isWhole
    ? t('The model receives the same as before.')
    : t('No change was found, but not everything was compared.');
  return {
    title: t("The model's input since {0}", revision),
    facts: changes > 0 ? [t('Tokens are estimates, counted with {0}.', diff.tokenEncoding)] : [],
    sections: isWhole
      ? sections
      : [...sections, { title: t('Unknown'), rows: uncompared, notes: [] }],
    summary: changes === 0 ? sameness : t('Changes: {0}. Newly lost: {1}.', changes, losses),
    tone: losses > 0 ? 'bad' : changes === 0 && isWhole ? 'good' : 'plain',
  };
}

/** A report on the saved files cannot vouch for the edits that are not saved yet. */
export function withUnsaved(
  project: Project,
  view: ReportView,
  unsaved: readonly string[],
): ReportView {
  const counts = (path: string): boolean => {
    const judge = project.owns(path) ? projectOf(project.workspace, path) : undefined;
    return judge ? !!recordOf(judge, path).kind : homeFilesOf(project).includes(path);
  };
  const rows = unsaved.filter(counts).map((path): ReportRow => ({
    tone: 'plain',
    label: t('unsaved'),
    name: project.display(path),
    path,
  }));
  if (rows.length === 0) return view;
  const isSame = view.tone === 'good';
  return {
    ...view,
    sections: [{ title: t('Unsaved edits'), rows, notes: [] }, ...view.sections],
    summary: sentences(
      isSame ? t('The saved files give the same as before.') : view.summary,
      t('Unsaved edits are not compared.'),
    ),
    tone: isSame ? 'plain' : view.tone,
  };
}

function rowOf(project: Project, change: Change): ReportRow {
  const { before, after, folders, path } = change;
  const isSurprise = change.change === 'lost' && change.isUntouched;
  const notes = [
    change.oldPath && t('It was `{0}`.', project.display(change.oldPath)),
    change.reason,
    isSurprise && t('The file itself has not changed.'),
    change.isOnDemand && t('This text is sent only once it is loaded.'),
    !folders.includes(project.root) && t('From {0}.', foldersOf(project, folders)),
  ];
  return {
    tone: TONES[change.change] ?? 'plain',
    label: labelOf(change),
    name: change.kind === 'skill' ? t('skill {0}', change.name) : shownName(change),
    path,
    amount: [before, after].some((side) => side?.status === 'not-modelled')
      ? undefined
      : deltaOf(change),
    note: sentences(...notes) || undefined,
    patch: patchOf(before?.text, after?.text),
  };
}

function labelOf({ change, after }: Change): string {
  const isCut = after?.status === 'truncated';
  if (after?.status === 'not-modelled') return t('not modelled');
  return {
    added: t('added'),
    changed: t('changed'),
    moved: t('moved'),
    removed: t('removed'),
    restored: t('restored'),
    lost: isCut ? t('lost (truncated)') : t('lost'),
    unsent: isCut ? t('added, truncated') : t('added, not sent'),
  }[change];
}

function deltaOf({ bytes, tokens }: Size): string {
  const signed = (value: number): string => (value > 0 ? '+' : '') + withThousands(value);
  return t('{0} bytes, {1} tokens', signed(bytes), signed(tokens));
}

function foldersOf(project: Project, folders: readonly string[]): string {
  const names = folders
    .slice(0, MOST_FOLDERS)
    .map((folder) => (folder === project.root ? t('the root') : `${project.display(folder)}/`));
  return listOfSome(names, folders.length);
}

/** Folders with the same total share a line. */
function totalsOf(project: Project, { totals, options }: TargetDiff): string[] {
  if (options.file) return totals.map((total) => t('In all: {0}.', deltaOf(total)));
  return groupBy(totals, ({ bytes, tokens }) => `${bytes} ${tokens}`).map((same) => {
    const folders = same.map(({ cwd }) => cwd);
    return t('In all, from {0}: {1}.', foldersOf(project, folders), deltaOf(same[0]));
  });
}
