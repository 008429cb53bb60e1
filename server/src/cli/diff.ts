import { countLeftOut, diffSince } from '../features/diff';
import { diffView } from '../features/diff/view';
import { t } from '../i18n';
import { reportMarkdown } from './diff-markdown';
import { reportText } from './report-text';
import { EXIT, print, toJson, warn } from './terminal';
import { projectHere, tellReleases, type HarnessFlags } from './workspace';

export const DIFF_FORMATS = ['text', 'json', 'markdown'] as const;

export interface DiffFlags extends HarnessFlags {
  readonly cwd?: string;
  readonly format?: (typeof DIFF_FORMATS)[number];
  readonly json?: boolean;
  readonly patch?: boolean;
  readonly failOnLoss?: boolean;
}

export function diff(ref: string, flags: DiffFlags): number {
  const { project } = projectHere(flags);
  tellReleases(project);
  const format = flags.json ? 'json' : flags.format;
  const whole = diffSince(project, ref);
  const result = format === 'markdown' ? diffSince(project, ref, true) : whole;
  const leftOut = countLeftOut(whole, result);
  if (leftOut > 0) warn(t('Changes left out of the Markdown because of your home: {0}.', leftOut));
  if (format === 'json') print(toJson(result));
  else if (format === 'markdown') print(reportMarkdown(diffView(project, result)));
  else print(reportText(diffView(project, result), { patches: flags.patch ?? false }));
  return flags.failOnLoss && result.losses > 0 ? EXIT.faults : EXIT.fine;
}
