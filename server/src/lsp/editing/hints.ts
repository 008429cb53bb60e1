import { hintsOf } from '../../features/editing';
import type { ServerContext } from '../context';
import { onProse } from './documents';

const REFRESH_DELAY = 500;

export function hints(context: ServerContext): void {
  const { inlayHint } = context.connection.languages;
  context.capabilities.inlayHintProvider = true;

  inlayHint.on(
    onProse(context, (document, { range }) => {
      const { file } = document;
      const offsets = { start: file.offsetAt(range.start), end: file.offsetAt(range.end) };
      return hintsOf(document, offsets).map(({ offset, label, tooltip }) => ({
        position: file.positionAt(offset),
        label,
        tooltip,
        paddingLeft: true,
      }));
    }),
  );

  if (!context.client.capabilities.workspace?.inlayHint?.refreshSupport) return;
  // A budget is shared, so a change to one file moves the hints of others.
  context.afterChanges(REFRESH_DELAY, () => inlayHint.refresh());
}
