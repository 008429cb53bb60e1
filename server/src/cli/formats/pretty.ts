import type { Files } from '../../files/files';
import { listOf, sentences, t } from '../../i18n';
import { groupBy } from '../../lists';
import { isAdvice } from '../../rules';
import { SEVERITIES, type Link } from '../../model/cause';
import type { Finding } from '../../model/finding';
import { fromHere, placeOf } from '../places';
import { isFixable, regionOf, uncheckedLine, type Results } from '../results';
import {
  inert,
  paint,
  paintedSeverity,
  paragraph,
  SEVERITY_STYLES,
  terminalWidth,
  widthOf,
} from '../terminal';
import { sourceLineOf } from './source-line';

/** With more infos than this, a rule gets one line for them. */
const MOST_INFOS = 3;
/** The worst first, and of one severity, losses before advice. */
function rankOf(finding: Finding): number {
  return 2 * SEVERITIES.indexOf(finding.severity) + Number(isAdvice(finding));
}

/** Finding by finding, since a large report would take as much memory as its files. */
export function* pretty(results: Results): Generator<string> {
  const { files, isFiltered, notModelled, baseline, since } = results;
  const findings = results.findings.toSorted((a, b) => rankOf(a) - rankOf(b));
  const byRule = groupBy(findings, ({ rule, severity }) => `${rule} ${severity}`);
  const folded = isFiltered
    ? []
    : byRule.filter((same) => same[0].severity === 'info' && same.length > MOST_INFOS);
  const hidden = new Set(folded.flat());
  const width = String(findings.length).length;
  const counts = byRule.map((same) => {
    const [{ rule, severity }] = same;
    const line = `${String(same.length).padStart(width)} ${paintedSeverity(severity)} ${rule}`;
    return folded.includes(same)
      ? `${line}  ${paint('dim', t('not shown: use `--rule {0}`', rule))}`
      : line;
  });
  const others = notModelled.map(
    ({ path, tool }) =>
      `${inert(fromHere(path))}  ${paint('yellow', t('{0}: not modelled', tool))}`,
  );
  const removable = (baseline?.removable ?? []).map(({ path, rule }) =>
    t('{0}: the baseline accepts a finding of {1} that is gone. It is removable.', path, rule),
  );
  for (const each of findings) if (!hidden.has(each)) yield `${blockOf(files, each)}\n\n`;
  const blocks = [
    others.join('\n'),
    removable.map(inert).join('\n'),
    findings.length > 1 ? counts.join('\n') : '',
    paint('yellow', inert(uncheckedLine(results))),
    sentences(
      summaryOf(results),
      since !== undefined && t('Findings that `{0}` already had are not shown.', inert(since)),
      !!baseline?.accepted && t('The baseline accepts {0} more.', baseline.accepted),
    ),
  ];
  yield `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function blockOf(files: Files, finding: Finding): string {
  const { at, severity, rule, message, related, fixes } = finding;
  const heading = [
    paint('bold', inert(placeOf(files, at))),
    paintedSeverity(severity),
    paint('dim', rule),
  ];
  const safeFix = isFixable(finding) ? fixes.find(({ safe }) => safe) : undefined;
  const details = [
    ...excerptOf(files, finding),
    ...related.map((link) => linkLine(files, link)),
    ...(safeFix ? [`${paint('green', '--fix')} ${inert(safeFix.title)}`] : []),
  ];
  return [`${heading.join(' ')}\n${paragraph(message)}`, ...details].join('\n  ');
}

function linkLine(files: Files, { at, label }: Link): string {
  const place = paint('cyan', inert(`→ ${placeOf(files, at)}`));
  const isOnlyThePath = at.path.replaceAll('\\', '/').endsWith(`/${label.replace(/^~\//, '')}`);
  return isOnlyThePath ? place : `${place} ${inert(label)}`;
}

function excerptOf(files: Files, { at, severity, isExternal }: Finding): string[] {
  const file = files.tryRead(at.path);
  if (!file || isExternal) return [];
  const { line, endLine } = regionOf(files, at);
  const gutter = ' '.repeat(String(line).length);
  const { before, marked, after } = sourceLineOf(file, at, terminalWidth() - gutter.length - 5);
  const source = before + marked + after;
  if (!source.trim()) return [];
  const carets = paint(SEVERITY_STYLES[severity], '^'.repeat(Math.max(1, widthOf(marked))));
  const lastLine = at.end > at.start ? file.positionAt(at.end - 1).line + 1 : endLine;
  return [
    `${paint('dim', `${line} │`)} ${source}`,
    `${paint('dim', `${gutter} │`)} ${' '.repeat(widthOf(before))}${carets}`,
    ...(lastLine > line ? [paint('dim', `${gutter} ┆ ${t('and on to line {0}', lastLine)}`)] : []),
  ];
}

function summaryOf({ findings, summary, unchecked, notModelled }: Results): string {
  const { files, errors, warnings, infos } = summary;
  const checked = t('{0} files', files);
  if (notModelled.length > 0 && findings.length === 0) {
    const others = t('{0} files', notModelled.length);
    return t('Checked {0}: no findings. Not modelled: {1}.', checked, others);
  }
  if (files === 0) return t('No instruction files, skills or prompt files were found.');
  if (findings.length === 0) {
    const style = unchecked.length > 0 ? 'yellow' : 'green';
    return paint(style, t('Checked {0}: no findings.', checked));
  }
  const counts = [
    errors > 0 && paint('red', t('{0} errors', errors)),
    warnings > 0 && paint('yellow', t('{0} warnings', warnings)),
    infos > 0 && paint('blue', t('{0} infos', infos)),
  ].filter((count) => count !== false);
  const fixable = findings.filter(isFixable).length;
  const total = t('Checked {0}: {1}.', checked, listOf(counts));
  return fixable > 0 ? sentences(total, t('{0} can be fixed with --fix.', fixable)) : total;
}
