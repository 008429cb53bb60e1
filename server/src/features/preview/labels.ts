import type { ChannelId, Status } from '../../model/assembly';
import { t } from '../../i18n';
import type { StatusView } from '../../protocol';

export function statusView(status: Status): StatusView {
  const labels: Record<Status, string> = {
    loaded: t('loaded'),
    truncated: t('truncated'),
    omitted: t('omitted'),
    overridden: t('overridden'),
    duplicate: t('duplicate'),
    dropped: t('dropped'),
    disabled: t('disabled'),
    'on-demand': t('on demand'),
    unseen: t('unseen'),
    'not-modelled': t('not modelled'),
  };
  return { status, statusLabel: labels[status] };
}

export function channelTitle(id: ChannelId): string {
  return {
    system: t('System prompt'),
    context: t('Context'),
    instructions: t('Instructions'),
    skills: t('Skill catalog'),
    tools: t('Tools'),
    subagents: t('Subagents'),
    commands: t('Commands'),
    later: t('Added by this step'),
  }[id];
}

export function optionLabel(option: string): string {
  const labels: Record<string, string> = {
    profile: t('Profile'),
    preset: t('Preset'),
    bundle: t('Bundle'),
    scope: t('Scope'),
  };
  return labels[option] ?? option;
}
