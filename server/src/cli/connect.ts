// `connect`: puts Preamble's hook into a harness's home, or takes it out.
import {
  applyHookChange,
  connectionInWords,
  hookChangesOf,
  HookError,
  type HookChange,
} from '../features/connect';
import * as paths from '../files/paths';
import { HARNESSES } from '../harnesses';
import { t } from '../i18n';
import { HOOK_NAME } from '../protocol';
import { EXIT, inert, inertLines, paint, print, UsageError, warn } from './terminal';
import { harnessNamed, projectHere } from './workspace';

export function connect(
  ids: readonly string[],
  { write, remove }: { write?: boolean; remove?: boolean },
): number {
  const { project } = projectHere({});
  const known = HARNESSES.filter(({ hook }) => hook);
  const usual = remove ? known : known.filter((each) => project.harnessesInUse.includes(each));
  const harnesses = ids.length > 0 ? ids.map(harnessNamed) : usual;
  if (harnesses.length === 0 || harnesses.some(({ hook }) => !hook)) {
    const names = known.map(({ id }) => id).join(', ');
    throw new UsageError(t('Name a harness that can be connected: {0}.', names));
  }
  // The machine's own home, since a project's config must not choose what is written where.
  const { files, settings } = project.workspace;
  const script = paths.child(__dirname, `${HOOK_NAME}.js`);
  const setUp = { files, machine: settings.machine, script };
  let status: number = EXIT.fine;
  let isPending = false;
  for (const harness of harnesses) {
    try {
      const changes = hookChangesOf(setUp, harness, !remove);
      for (const change of changes) {
        show(change, !remove);
        if (write) applyHookChange(change);
      }
      if (remove && changes.length === 0) warn(t('{0} is not connected.', harness.title));
      else if (write || changes.length === 0) warn(connectionInWords(harness, !remove));
      else isPending = true;
    } catch (error) {
      if (!(error instanceof HookError)) throw error;
      warn(error.message);
      status = EXIT.faults;
    }
  }
  if (isPending) warn(t('Nothing was changed. Add --write to do this.'));
  return status;
}

function show({ path, own }: HookChange, isAdded: boolean): void {
  const heading = isAdded ? t('Add to {0}:', path) : t('Remove from {0}:', path);
  print(`${paint('bold', inert(heading))}\n${inertLines(own.trimEnd())}\n\n`);
}
