// The icon of each status, in the Explorer view, the status bar and the panel alike.
import type { FileView, Status } from '../../../server/src/protocol';

/** A codicon, and a colour of the theme. */
export type StatusIcon = readonly [name: string, colour?: string];

const WARNING = 'problemsWarningIcon.foreground';

/** Each status has a shape of its own, so that none is told by colour alone. */
const ICONS: Record<Status, StatusIcon> = {
  loaded: ['check', 'charts.green'],
  truncated: ['warning', WARNING],
  omitted: ['exclude', WARNING],
  overridden: ['arrow-swap', WARNING],
  duplicate: ['copy'],
  dropped: ['error', 'list.errorForeground'],
  disabled: ['circle-slash'],
  'on-demand': ['history'],
  unseen: ['eye-closed'],
  'not-modelled': ['question'],
};

export function statusIcon({
  status,
  isFailure,
}: Pick<FileView, 'status'> & { isFailure?: boolean }): StatusIcon {
  // A file that is unseen by mistake must not look like one that is simply another harness's.
  return isFailure && status === 'unseen' ? ['warning', WARNING] : ICONS[status];
}
