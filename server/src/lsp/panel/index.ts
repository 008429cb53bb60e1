import { checkFile } from '../../features/check/findings';
import { uncheckedInWords } from '../../features/check/unchecked';
import {
  comparedText,
  exportOf,
  findIn,
  fixOf,
  hereView,
  matrixView,
  otherHarnessesOf,
  Preview,
  projectViews,
  setupFor,
  sourceOf,
  spotOf,
  tokenCountsOf,
  unsentIn,
  whyView,
} from '../../features/preview';
import { CHANGED, type Method } from '../../protocol';
import type { Handler, ServerContext } from '../context';
import { RULE_SCOPES } from '../diagnostics/summary';
import { inPauses } from '../in-pauses';

/** The requests behind the extension's panel, status bar item, Explorer view and dimmed text. */
export function panel(context: ServerContext): void {
  const { connection } = context;
  let preview: Preview | undefined;
  // Other editors ask none of this, and are told nothing.
  let isWatched = false;

  function answer<M extends Method>(method: M, handler: Handler<M>): void {
    context.answer(method, (params) => {
      isWatched = true;
      return handler(params);
    });
  }

  context.onDidChange(() => {
    if (isWatched) void connection.sendNotification(CHANGED);
  });

  answer('preamble/setup', (params) => setupFor(context.workspace, params));
  answer('preamble/preview', (params) => {
    preview = new Preview(context.workspace, params, preview);
    return preview.update;
  });
  answer('preamble/tokens', () => preview && tokenCountsOf(preview));
  answer('preamble/otherHarnesses', () => preview && otherHarnessesOf(preview.state));
  answer('preamble/fix', () => preview && fixOf(preview.state));
  answer('preamble/find', (params) => preview && findIn(preview, params));
  answer('preamble/sourceOf', (spot) => preview && sourceOf(preview, spot));
  answer('preamble/spotOf', ({ path, position }) => preview && spotOf(preview, path, position));
  answer('preamble/unsent', ({ path, setup }) => unsentIn(context.workspace, path, setup));
  answer('preamble/compared', ({ setup }) => comparedText(context.workspace, setup));
  answer('preamble/export', (params) => exportOf(context.workspace, params));
  answer('preamble/why', ({ path, asksAll }) => {
    const project = context.projectOf(path);
    const view = whyView(project, path, asksAll);
    if (!view) return undefined;
    const unchecked = RULE_SCOPES.flatMap((scope) => checkFile(project, path, scope).unchecked);
    const line = uncheckedInWords(unchecked, (each) => project.display(each));
    return { ...view, unchecked: line || undefined };
  });
  answer('preamble/here', ({ path }) => hereView(context.projectOf(path), path));
  answer('preamble/matrix', ({ path, asksAll, setup }) =>
    inPauses(matrixView(context.projectOf(path), asksAll, setup)),
  );
  answer('preamble/files', () => inPauses(projectViews(context.workspace)));
}
