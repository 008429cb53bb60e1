import { LIMITS } from '../../files/limits';
import { LogFault, readRecords, type Reading } from '../../host/logs/records';
import type { Harness } from '../../model/harness';
import type { LogFormat, Transcript, LogHeader } from '../../model/log';
import { listOf, t } from '../../i18n';
import { ProofError } from '../shared/proof-error';

export type LoggingHarness = Harness & { readonly log: LogFormat };

export interface LogIdentity {
  readonly path: string;
  readonly harness: LoggingHarness;
  readonly header: LogHeader;
}

export interface Log extends LogIdentity, Reading {
  readonly transcript: Transcript;
  /** Why logs of its sub-agents could not be read. */
  readonly subagentFaults?: readonly string[];
}

/** A file with no header among this many records is no log. */
const MOST_LEADING_RECORDS = 1000;
const MEBIBYTE = 1024 * 1024;

export function keepsLogs(harness: Harness): harness is LoggingHarness {
  return harness.log !== undefined;
}

/** Reads no further than the header. Throws a `ProofError`, as `readLog` does. */
export async function identify(
  path: string,
  harnesses: readonly LoggingHarness[],
): Promise<LogIdentity> {
  let found: LogIdentity | undefined;
  let seen = 0;
  await read(path, (record) => {
    for (const harness of harnesses) {
      const header = harness.log.headerOf(record);
      if (header) found ??= { path, harness, header };
    }
    return !found && ++seen < MOST_LEADING_RECORDS;
  });
  if (found) return found;
  const titles = listOf(harnesses.map(({ title }) => title));
  throw new ProofError(
    t('{0} is not a session log, or ends before its first record. Tried: {1}.', path, titles),
  );
}

export async function readLog(identity: LogIdentity): Promise<Log> {
  const { path, harness, header } = identity;
  if (header.unknownFormat !== undefined) {
    throw new ProofError(
      t('{0} has format version {1}, which Preamble does not read.', path, header.unknownFormat),
    );
  }
  const reader = harness.log.reader(header);
  const reading = await read(path, (record) => (reader.accept(record), true));
  const transcript = reader.finish();
  const cwd = transcript.movedTo ?? header.cwd;
  return { ...identity, ...reading, transcript, header: { ...header, cwd } };
}

async function read(path: string, accept: (record: unknown) => boolean): Promise<Reading> {
  try {
    return await readRecords(path, accept);
  } catch (error) {
    throw error instanceof LogFault ? new ProofError(explain(error, path)) : error;
  }
}

function explain({ problem, where }: LogFault, path: string): string {
  switch (problem) {
    case 'unreadable':
      return t('{0} cannot be read ({1}).', path, where);
    case 'corrupt-frame':
      return t('{0} is corrupt: the zstd frame at byte {1} cannot be decoded.', path, where);
    case 'large-window':
      return t(
        '{0} has a zstd frame that needs more than the limit of {1} MiB. Unpack it with `zstd -d` first.',
        path,
        LIMITS.logWindowBytes / MEBIBYTE,
      );
    case 'large-record':
      return t(
        '{0} is refused: the record on line {1} is over the limit of {2} MiB.',
        path,
        where,
        LIMITS.logRecordBytes / MEBIBYTE,
      );
  }
}
