import { channelText } from '../../assembly/model';
import type { ExportParams } from '../../protocol';
import { requestBody } from '../request-body';
import type { Workspace } from '../workspace';
import { subjectOf } from './setup';

export function exportOf(workspace: Workspace, { setup, format, channel }: ExportParams): string {
  const { assembly } = subjectOf(workspace, setup);
  if (format !== 'text') return `${JSON.stringify(requestBody(assembly, format), undefined, 2)}\n`;
  const texts = assembly.channels
    .filter(({ id }) => channel === undefined || id === channel)
    .flatMap((each) => {
      const text = channelText(each)?.text;
      return text === undefined ? [] : [{ id: each.id, text }];
    });
  if (texts.length <= 1) return texts[0]?.text ?? '';
  return texts.map(({ id, text }) => `──── ${id} ────\n${text}\n`).join('\n');
}
