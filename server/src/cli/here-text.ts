// The instructions that apply at a file or folder, for a terminal.
import type { Project } from '../engine';
import {
  arrivalOf,
  reasonsOf,
  summaryOf,
  type HarnessHere,
  type Here,
} from '../features/reach/here';
import { sentences, t } from '../i18n';
import { fromHere } from './places';
import { startOf } from './reach-text';
import { inert, padded, paint, paragraph, widest } from './terminal';

export function hereText(project: Project, path: string, here: Here): string {
  const nameOf = (each: string): string => inert(project.display(each));
  const names = here.harnesses.flatMap(({ instructions }) => instructions.map(({ path }) => path));
  const width = widest(names.map(nameOf));
  const blockOf = ({ harness, applies, instructions, refusal }: HarnessHere): string => {
    const lines = instructions.map(
      (each) => `  ${padded(nameOf(each.path), width)}  ${paint('dim', arrivalOf(each))}`,
    );
    const nothing = refusal
      ? t('{0} sends nothing: {1}', harness.title, refusal)
      : t('No instructions apply here.');
    const idle = applies ? '' : `  ${paint('dim', t('not used in this project'))}`;
    return [
      paint('bold', harness.title) + idle,
      ...(lines.length > 0 ? lines : [paragraph(nothing)]),
    ].join('\n');
  };
  const differences = here.differences.map(
    (each) =>
      `${paint('yellow', nameOf(each.path))}\n${paragraph(sentences(summaryOf(each), reasonsOf(each)))}`,
  );
  const blocks = [
    `${paint('bold', t('Instructions that apply at {0}', inert(fromHere(path))))}\n${paint('dim', startOf(project, here.cwd))}`,
    here.harnesses.map(blockOf).join('\n'),
    ...(differences.length > 0
      ? [[paint('bold', t('Where harnesses differ')), ...differences].join('\n')]
      : []),
  ];
  return `${blocks.join('\n\n')}\n`;
}
