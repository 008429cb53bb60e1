import type { Files } from '../../files/files';
import { listOf, sentences, t } from '../../i18n';
import type { Link } from '../../model/cause';
import type { Finding } from '../../model/finding';
import { isFixable, regionOf, type Results } from '../results';
import {
  inert,
  paint,
  paragraph,
  SEVERITY_STYLES,
  severityName,
  terminalWidth,
  widthOf,
} from '../terminal';
import { placeOf } from '../workspace';
import { sourceLineOf } from './source-line';

export function pretty(results: Results): string {
  const blocks = results.findings.map((finding) => blockOf(results.files, finding));
  return `${[...blocks, summaryOf(results)].join('\n\n')}\n`;
}

function blockOf(files: Files, finding: Finding): string {
  const { at, severity, rule, message, related, fixes } = finding;
  const heading = [
    paint('bold', inert(placeOf(files, at))),
    paint(SEVERITY_STYLES[severity], severityName(severity)),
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

function excerptOf(files: Files, { at, severity }: Finding): string[] {
  const file = files.tryRead(at.path);
  if (!file) return [];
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

function summaryOf({ findings, summary }: Results): string {
  const { files, errors, warnings, infos } = summary;
  if (files === 0) return t('No instruction files, skills or prompt files were found.');
  const checked = t('{0} files', files);
  if (findings.length === 0) return paint('green', t('Checked {0}: no findings.', checked));
  const counts = [
    errors > 0 && paint('red', t('{0} errors', errors)),
    warnings > 0 && paint('yellow', t('{0} warnings', warnings)),
    infos > 0 && paint('blue', t('{0} infos', infos)),
  ].filter((count) => count !== false);
  const fixable = findings.filter(isFixable).length;
  const total = t('Checked {0}: {1}.', checked, listOf(counts));
  return fixable > 0 ? sentences(total, t('{0} can be fixed with --fix.', fixable)) : total;
}
