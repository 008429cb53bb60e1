import type { Location } from 'vscode-languageserver';
import { overridesOf } from '../features/editing/overrides';
import { COMMANDS } from '../protocol';
import type { ServerContext } from './context';

/** The jump between a part that is overridden and the one that wins, in both directions. */
export function overrides(context: ServerContext): void {
  context.definitions.push(({ project, path, file }, offset) => {
    const here = overridesOf(project, path)
      .filter(({ at }) => file.lineAt(at.start).start <= offset)
      .filter(({ at }) => offset <= file.lineAt(Math.max(at.start, at.end - 1)).end);
    // What wins in one scope can lose in another, and then its winner matters most.
    const losing = here.filter(({ direction }) => direction === 'loses');
    return (losing.length > 0 ? losing : here).flatMap(({ at, targets }) =>
      targets.map((target) => context.linkOf(at, target.at)),
    );
  });

  context.codeLenses.push(({ project, path }) =>
    overridesOf(project, path).map(({ at, title, targets }) => {
      const from = context.locationOf(at);
      const to = targets.map((target) => context.locationOf(target.at));
      return {
        range: from.range,
        command: { title, command: COMMANDS.goTo, arguments: [from, to] },
      };
    }),
  );

  context.commands.set(COMMANDS.goTo, async ([, to]) => {
    const [first] = to as Location[];
    if (!first) return;
    const { uri, range: selection } = first;
    const { window } = context.connection;
    if (context.client.capabilities.window?.showDocument?.support)
      await window.showDocument({ uri, selection, takeFocus: true });
    else void window.showInformationMessage(`${uri}:${selection.start.line + 1}`);
  });
}
