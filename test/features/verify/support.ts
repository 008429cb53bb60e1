import { decompress } from 'fzstd';
import fs from 'node:fs';
import path from 'node:path';
import { projectOf } from '../../../server/src/engine/project/project';
import { Workspace } from '../../../server/src/engine/project/workspace';
import { logAt, LogLibrary, verify } from '../../../server/src/features/verify';
import { Files } from '../../../server/src/files/files';
import { nodeDisk } from '../../../server/src/host/node-disk';
import { sandbox } from '../../support/sandbox';

export const FIXTURES = path.resolve('test/fixtures/logs');

// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type LogRecord = any;

export const jsonLines = (records: LogRecord[]) =>
  records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** A recorded run, such as `codex/loaded`, with its workspace laid out in another place. */
export function recordedRun(name: string) {
  const probe = JSON.parse(fs.readFileSync(path.join(FIXTURES, `${name}.json`), 'utf8'));
  const own = (file: string) => file.replace(/^repo\/?/, '').replace(/^home\//, '~/') || '.';
  const entries = Object.entries<string | { repeat: string; times: number } | null>(probe.files);
  const box = sandbox(
    Object.fromEntries(
      entries.flatMap(([file, text]) =>
        text === null
          ? []
          : [[own(file), typeof text === 'string' ? text : text.repeat.repeat(text.times)]],
      ),
    ),
  );
  const log = path.join(FIXTURES, probe.harness, probe.log.file);
  const bytes = fs.readFileSync(log);
  const text = Buffer.from(log.endsWith('.zstd') ? decompress(bytes) : bytes).toString();
  const cwd = box.at(own(probe.cwd));
  const records = (from = text): LogRecord[] =>
    from
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));

  /** Verifies the recorded log, or other content in its place. */
  async function report(content?: string | Buffer | LogRecord[], folder = cwd) {
    if (content) box.write('~/other.log', Array.isArray(content) ? jsonLines(content) : content);
    const machine = { home: box.at('~/'), env: {}, platform: process.platform, date: '2031-05-06' };
    const workspace = new Workspace(new Files(nodeDisk), { machine, folders: [] });
    const file = content ? box.at('~/other.log') : log;
    return verify(
      workspace,
      await logAt(new LogLibrary(), projectOf(workspace, cwd), file),
      folder,
    );
  }

  return {
    ...box,
    log,
    bytes,
    cwd,
    records,
    report,
    remove: (file: string) => fs.rmSync(box.at(file), { recursive: true }),
    /** The records as they would be had the run been here. */
    localRecords: () =>
      records(text.replaceAll(probe.log.root, path.dirname(box.at('.')).replaceAll('\\', '/'))),
    /** Puts a log in a harness's home, last written this many minutes from now. */
    install(file: string, content: string | LogRecord[], minutes = 0) {
      box.write(file, Array.isArray(content) ? jsonLines(content) : content);
      const time = new Date(Math.max(Date.now(), Date.UTC(2027, 0)) + minutes * 60_000);
      fs.utimesSync(box.at(file), time, time);
    },
    /** Each difference as `channel path`. */
    differences: async (content?: LogRecord[]) =>
      (await report(content)).differences.map(
        (each) =>
          `${each.channel} ${each.path && path.relative(box.at('.'), each.path).replaceAll('\\', '/')}`,
      ),
    /** Each skill as `name listed loaded`. */
    skills: async (content?: LogRecord[]) =>
      (await report(content)).skills.map(
        ({ name, listed, loaded }) => `${name} ${listed} ${loaded}`,
      ),
  };
}
