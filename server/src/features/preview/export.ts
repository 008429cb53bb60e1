import type { Workspace } from '../../engine';
import { sentences, t } from '../../i18n';
import { channelText, isSent, type Assembly, type ChannelId } from '../../model/assembly';
import { modelOf, requestBody } from '../../model/request-body';
import type { Exported, ExportParams } from '../../protocol';
import { usageOf } from '../generate/usage';
import { linkTo } from './places';
import { stateOf, type PreviewState } from './setup';

export function exportOf(workspace: Workspace, params: ExportParams): Exported {
  const { setup, format, channel } = params;
  const model = format === 'text' ? undefined : modelOf(params);
  const state = stateOf(workspace, {
    ...setup,
    options: { ...setup.options, ...(model && { model }) },
  });
  if (format === 'typescript' || format === 'python') {
    return state.session.options.file
      ? { text: usageOf(state.session, format), notes: [] }
      : { text: '', notes: [], refusal: t('Only a prompt file can be loaded by a program.') };
  }
  const refusal = refusalOf(state);
  if (format === 'text') return { ...asText(state.assembly, channel), refusal };
  const { body, notes } = requestBody(state.assembly, format, params);
  return { text: `${JSON.stringify(body, undefined, 2)}\n`, notes, refusal };
}

function refusalOf({ project, assembly }: PreviewState): string | undefined {
  const [first, ...others] = [
    ...project.config.causes.map(({ at, reason, advice }) => ({
      at,
      message: sentences(reason, advice),
    })),
    ...(assembly.refusals ?? []),
  ];
  if (!first) return undefined;
  return sentences(
    t('This prompt cannot be exported.'),
    first.at ? `${linkTo(project, first.at).label}: ${first.message}` : first.message,
    others.length > 0 && t('It has {0} more errors.', others.length),
  );
}

function asText(assembly: Assembly, only?: ChannelId): Exported {
  const channels = assembly.channels.filter(({ id }) => only === undefined || id === only);
  const texts = channels.flatMap((channel) => {
    const text = channelText(channel)?.text;
    return text === undefined ? [] : [{ id: channel.id, text }];
  });
  const isVendors = channels.some(({ parts }) => parts.some((part) => part.vendor && isSent(part)));
  return {
    text:
      texts.length <= 1
        ? (texts[0]?.text ?? '')
        : texts.map(({ id, text }) => `──── ${id} ────\n${text}\n`).join('\n'),
    notes: isVendors ? [t("Each `[vendor text: …]` stands for the vendor's own text.")] : [],
  };
}
