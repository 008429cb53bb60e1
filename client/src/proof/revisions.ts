// The revisions that the user compares with outlive the server, which gets them at each start.
import type { Disposable, ExtensionContext } from 'vscode';
import { REVISIONS_CHOSEN, type ChosenRevisions } from '../../../server/src/protocol';
import type { ClientContext } from '../context';

const KEY = 'preamble.revisions';

export function chosenRevisions({ workspaceState }: ExtensionContext): ChosenRevisions {
  return workspaceState.get(KEY, {});
}

export function keepRevisions({ extension, client }: ClientContext): Disposable {
  return client.onNotification(
    REVISIONS_CHOSEN,
    (chosen) => void extension.workspaceState.update(KEY, chosen),
  );
}
