import { expect, test } from 'vitest';
import { projectOf, Workspace } from '../../../server/src/engine';
import { LogLibrary } from '../../../server/src/features/verify';
import { lastLogs, verifyNewest } from '../../../server/src/features/verify/logs';
import { Files } from '../../../server/src/files/files';
import { nodeDisk } from '../../../server/src/host/node-disk';
import { recordedRun } from './support';

test('a folder of logs that cannot be listed puts the newest run in doubt', async () => {
  const run = recordedRun('codex/listed');
  run.install('~/.codex/sessions/2031/05/05/rollout-a.jsonl', run.localRecords());
  run.install('~/.codex/sessions/2031/05/06/rollout-b.jsonl', run.localRecords(), 1);
  const newestWithout = async (locked?: string) => {
    const list = (folder: string) =>
      folder === locked ? { fault: 'unreadable', code: 'EACCES' } : nodeDisk.list(folder);
    const machine = { home: run.at('~/'), env: {}, platform: process.platform, date: '2031-05-06' };
    const workspace = new Workspace(new Files({ ...nodeDisk, list }), { machine, folders: [] });
    const project = projectOf(workspace, run.cwd);
    return verifyNewest(project, await lastLogs(new LogLibrary(), project, 1));
  };
  expect((await newestWithout()).isInDoubt).toBeFalsy();
  expect((await newestWithout(run.at('~/.codex/sessions/2031/05/06'))).isInDoubt).toBe(true);
});
