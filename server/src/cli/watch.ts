import { treesToWatch, type WorkspaceSettings } from '../engine';
import type { Files } from '../files/files';
import { nodeDisk } from '../host/node-disk';
import { Watcher } from '../host/watcher';
import { t } from '../i18n';
import { print, warn } from './terminal';

const CLEAR_SCREEN = '\x1b[2J\x1b[H';

/**
 * Prints a report, and again whenever the disk changes it, until the process is ended. `start`
 * gives the function that makes the report.
 */
export function watch(settings: WorkspaceSettings, start: (files: Files) => () => string): void {
  let last: string | undefined;
  const refresh = (): void => {
    const next = report();
    if (next === last) return;
    if (last !== undefined && process.stdout.isTTY) print(CLEAR_SCREEN);
    last = next;
    // Problem matchers wait for these two lines, so they are not translated.
    warn('preamble: checking');
    print(next);
    warn('preamble: watching');
  };
  const watcher = new Watcher(nodeDisk, {
    onChange: refresh,
    onExhausted: () =>
      warn(t('The system can watch no more folders, so some changes will be missed.')),
    trees: () => treesToWatch(settings),
  });
  const report = start(watcher.files);
  process.stdout.once('error', () => watcher.close());
  refresh();
}
