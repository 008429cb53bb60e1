import {
  applyHookChange,
  connectionInWords,
  hookChangesOf,
  HookError,
  type HookSetUp,
} from '../features/connect';
import { Files } from '../files/files';
import { HARNESSES } from '../harnesses';
import type { Connection } from '../protocol';
import type { ServerContext } from './context';

export function connect(context: ServerContext): void {
  const harnesses = HARNESSES.filter(({ hook }) => hook);
  // As they are saved, since the files are written on the disk.
  const setUpOf = (script: string): HookSetUp => ({
    files: new Files(context.files.disk),
    machine: context.workspace.settings.machine,
    script,
  });

  context.answer('preamble/connections', ({ script }) =>
    harnesses.map((harness): Connection => {
      const { id, title } = harness;
      try {
        const removals = hookChangesOf(setUpOf(script), harness, false);
        const isConnected = removals.length > 0;
        const changes = isConnected ? removals : hookChangesOf(setUpOf(script), harness, true);
        return { id, title, isConnected, changes: changes.map(({ path, own }) => ({ path, own })) };
      } catch (error) {
        if (!(error instanceof HookError)) throw error;
        return { id, title, isConnected: false, changes: [], fault: error.message };
      }
    }),
  );

  context.answer('preamble/connect', ({ script, id, isWanted }) => {
    const harness = harnesses.find((each) => each.id === id);
    if (!harness) throw new Error(`No hook for ${id}.`);
    try {
      hookChangesOf(setUpOf(script), harness, isWanted).forEach(applyHookChange);
      return { isDone: true, message: connectionInWords(harness, isWanted) };
    } catch (error) {
      if (!(error instanceof HookError)) throw error;
      return { isDone: false, message: error.message };
    }
  });
}
