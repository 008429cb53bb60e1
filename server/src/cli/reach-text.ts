// The answers of `why`, for a terminal.
import type { Project, Reach } from '../engine';
import { statusView } from '../features/preview/labels';
import { answersOf, type FileReach } from '../features/reach';
import { listOf, t } from '../i18n';
import { groupBy } from '../lists';
import type { Status } from '../model/assembly';
import { KINDS } from '../model/kinds';
import { caveatOf } from '../model/release';
import { fromHere, placeOf } from './places';
import { inert, padded, paint, paragraph, widest, type Style } from './terminal';

export const STATUS_STYLES: Record<Status, Style> = {
  loaded: 'green',
  truncated: 'yellow',
  omitted: 'red',
  overridden: 'yellow',
  duplicate: 'dim',
  dropped: 'red',
  disabled: 'dim',
  'on-demand': 'cyan',
  unseen: 'dim',
  'not-modelled': 'yellow',
};

/** The panel's word, but for one that the command line has always spelt as its JSON does. */
export function statusName(status: Status): string {
  return status === 'on-demand' ? t('on-demand') : statusView(status).statusLabel;
}

export function startOf(project: Project, cwd: string): string {
  return cwd === project.root
    ? t("For an agent started at the project's root.")
    : t('For an agent started in {0}.', inert(project.display(cwd)));
}

/** Folded, the harnesses that do not apply get a line for each status. */
export function whyText(project: Project, file: FileReach, isFolded: boolean): string {
  const { path, kind } = file;
  const harnesses = answersOf(file).filter(({ applies }) => applies || !isFolded);
  const others = groupBy(
    answersOf(file).filter((reach) => !harnesses.includes(reach)),
    ({ status }) => status,
  ).map((same) => {
    const titles = listOf(same.map(({ harness }) => harness.title));
    return paragraph(t('{0} in {1}', statusName(same[0].status), titles));
  });
  const folded =
    others.length > 0
      ? `\n${paint('dim', [t('Not used in this project (`--all` gives the reasons):'), ...others].join('\n'))}\n`
      : '';
  const titleWidth = widest(harnesses.map(({ harness }) => harness.title));
  const statusWidth = widest(harnesses.map(({ status }) => statusName(status)));
  const blockOf = (reach: Reach): string => {
    const { harness, status, bytes, sentBytes, applies } = reach;
    const name = statusName(status);
    const size =
      kind && KINDS[kind].form === 'listed'
        ? t('{0} bytes in the catalog', sentBytes)
        : t('{0} of {1} bytes sent', sentBytes, bytes);
    const facts = [
      sentBytes > 0 && size,
      !!reach.asInstalled && t('as installed'),
      !applies && t('not used in this project'),
      project.uses.some((use) => use.harness === harness && use.evidence === 'assumed') &&
        t('use is assumed'),
      caveatOf(reach.release, kind) ?? false,
    ].filter((fact) => fact !== false);
    const heading = [
      paint('bold', padded(harness.title, titleWidth)),
      paint(STATUS_STYLES[status], facts.length > 0 ? padded(name, statusWidth) : name),
      ...(facts.length > 0 ? [paint('dim', facts.join(' · '))] : []),
    ];
    const link =
      reach.responsible ?? (status !== 'loaded' && reach.cause.at.start > 0 && reach.cause);
    const place = link ? [paint('cyan', inert(`→ ${placeOf(project.files, link.at)}`))] : [];
    return [`${heading.join('  ')}\n${paragraph(reach.reason)}`, ...place].join('\n  ');
  };
  const start = paint('dim', startOf(project, harnesses[0]?.cwd ?? project.root));
  return `${paint('bold', inert(fromHere(path)))}\n${start}\n\n${harnesses.map(blockOf).join('\n')}\n${folded}`;
}
