import type { Project } from '../../engine';
import { harnessById } from '../../harnesses';
import { listOf, sentences, t } from '../../i18n';
import { indexBy } from '../../lists';
import type { ReportRow, ReportSection, ReportView, Tone } from '../../protocol';
import { patchOf } from '../shared/patch';
import type { FileEvidence, SkillEvidence, SkillUse, Usage, Verification } from './report';

/** The news goes where the eye lands: at the top of a page, and at the end in a terminal. */
export function verificationView(
  project: Project,
  report: Verification,
  newsAt: 'first' | 'last' = 'last',
): ReportView {
  const { differences, instructionFiles, unknown } = report;
  const title = harnessById(report.harness)?.title ?? report.harness;
  const differenceRows = differences.map(
    ({ channel, path, name, message, logged, current }): ReportRow => ({
      tone: 'bad',
      label: channel,
      name: path === null ? (name ?? t('no file')) : project.display(path),
      path: path ?? undefined,
      note: message,
      patch: patchOf(logged, current),
    }),
  );
  const fileRows = instructionFiles?.map((file) => fileRow(project, file));
  const skillRows = report.skills
    .map(skillRow)
    .sort((a, b) => Number(b.tone === 'bad') - Number(a.tone === 'bad'));
  const evidence = [
    ...(fileRows ? [section(t('Instructions'), fileRows, t('None were sent.'))] : []),
    section(t('Skills'), skillRows, t('There are none of your own.')),
  ];
  const news = [
    ...(differences.length > 0
      ? [section(t('Differences, from the run to now'), differenceRows)]
      : []),
    ...unknownSection(unknown),
  ];
  return {
    title: report.startedAt ? t('{0}, started {1}', title, localTime(report.startedAt)) : title,
    facts: factsOf(project, report),
    sections: newsAt === 'first' ? [...news, ...evidence] : [...evidence, ...news],
    ...verdictOf(report),
  };
}

/** A run that matches the files may still have lacked some of them. */
function verdictOf(report: Verification): { summary: string; tone: Tone } {
  const { differences, instructionFiles, skills, isInDoubt } = report;
  const countOf = (status: FileEvidence['status']): number =>
    instructionFiles?.filter((file) => file.status === status).length ?? 0;
  const [leftOut, cut] = [countOf('omitted'), countOf('truncated')];
  const unlisted = skills.filter(({ listed, loaded }) => listed === false && !loaded).length;
  const isBlind = !instructionFiles && skills.every(({ listed }) => listed === null);
  const match = isInDoubt
    ? t('No difference was found, but that is no proof.')
    : t('What the log shows matches the files.');
  const agreement = isBlind ? t('The log shows too little to compare with the files.') : match;
  const isPartial =
    !instructionFiles || countOf('unknown') > 0 || skills.some(({ listed }) => listed === null);
  const isPlain = isPartial || isInDoubt || unlisted > 0;
  return {
    summary: sentences(
      leftOut > 0 && t('Instruction files that the run left out: {0}.', leftOut),
      cut > 0 && t('Instruction files that the run cut: {0}.', cut),
      unlisted > 0 && t('Skills that the run did not list: {0}.', unlisted),
      differences.length > 0 ? t('Differences: {0}.', differences.length) : agreement,
    ),
    tone: differences.length + leftOut + cut > 0 ? 'bad' : isPlain ? 'plain' : 'good',
  };
}

export function usageView({ runs, skills, unknown }: Usage): ReportView {
  const shares = [...indexBy(runs, ({ harness }) => harness)].map(
    ([id, same]) => `${harnessById(id)?.title ?? id} (${same.length})`,
  );
  const unused = skills.filter(({ path, loaded }) => path && loaded === 0).length;
  return {
    title: runs.length === 1 ? t('The last run') : t('The last {0} runs', runs.length),
    facts: [listOf(shares)],
    sections: [
      section(t('Skills'), skills.map(useRow), t('There are none of your own.')),
      ...unknownSection(unknown),
    ],
    summary: t('Skills that were never loaded: {0}.', unused),
    tone: unused + unknown.length > 0 ? 'plain' : 'good',
  };
}

function section(title: string, rows: readonly ReportRow[], ifEmpty?: string): ReportSection {
  return { title, rows, notes: rows.length === 0 && ifEmpty ? [ifEmpty] : [] };
}

function unknownSection(notes: readonly string[]): ReportSection[] {
  return notes.length > 0 ? [{ title: t('Unknown'), rows: [], notes }] : [];
}

/** `2026-01-02 15:04`, which reads the same in every language. */
export function localTime(time: string): string {
  const date = new Date(time);
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 16).replace('T', ' ');
}

function factsOf(project: Project, report: Verification): string[] {
  const { cwd, loggedCwd, profile, preset, model } = report;
  const setUp =
    preset === null
      ? t('No preset ran (profile {0}).', profile ?? '')
      : t('Preset {0} ran (profile {1}).', preset, profile ?? '');
  return [
    t('Log: {0}', project.display(report.log)),
    cwd === loggedCwd ? t('Folder: {0}', cwd) : t('Folder: {0}, standing for {1}', cwd, loggedCwd),
    ...(model ? [t('Model: {0}', model)] : []),
    ...(profile ? [setUp] : []),
  ];
}

function fileRow(project: Project, { path, status, sentBytes, isLate }: FileEvidence): ReportRow {
  const looks = {
    loaded: { tone: 'good', label: t('whole') },
    truncated: { tone: 'bad', label: t('cut') },
    omitted: { tone: 'bad', label: t('left out') },
    unknown: { tone: 'plain', label: t('sent') },
  } as const;
  const caveat = status === 'unknown' ? t('The log does not show whether it was cut.') : undefined;
  return {
    ...looks[status],
    name: path === null ? t('no file') : project.display(path),
    path: path ?? undefined,
    amount: status === 'omitted' ? undefined : t('{0} bytes', sentBytes),
    note: isLate ? t('It was added during the run.') : caveat,
  };
}

function skillRow({ name, path, listed, loaded, reason }: SkillEvidence): ReportRow {
  const row = { name, path, note: listed || loaded ? undefined : reason };
  if (loaded) return { ...row, tone: 'good', label: listed ? t('listed, loaded') : t('loaded') };
  if (listed === null) return { ...row, tone: 'quiet', label: t('not loaded') };
  return listed
    ? { ...row, tone: 'plain', label: t('listed, not loaded') }
    : { ...row, tone: 'bad', label: t('not listed') };
}

function useRow({ name, path, runs, listed, loaded }: SkillUse): ReportRow {
  const amount = t('listed in {0}, loaded in {1} of {2}', listed, loaded, runs);
  const row = { name, path, amount, note: path ? undefined : t('It is no longer on disk.') };
  if (loaded > 0) return { ...row, tone: 'good', label: t('loaded') };
  return { ...row, tone: path ? 'bad' : 'quiet', label: t('never loaded') };
}
