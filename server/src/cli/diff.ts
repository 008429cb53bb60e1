import { diffSince } from '../features/diff';
import { diffView } from '../features/diff/view';
import { reportMarkdown } from './diff-markdown';
import { reportText } from './report-text';
import { EXIT, print, toJson } from './terminal';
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
  const result = diffSince(project, ref);
  if (flags.json || flags.format === 'json') print(toJson(result));
  else if (flags.format === 'markdown') print(reportMarkdown(diffView(project, result)));
  else print(reportText(diffView(project, result), { patches: flags.patch ?? false }));
  return flags.failOnLoss && result.losses > 0 ? EXIT.faults : EXIT.fine;
}
