import { baseAssemblyOf, ownerOf } from '../../engine';
import * as paths from '../../files/paths';
import { sentences, t } from '../../i18n';
import { isSent, partsOf, reasonOf, type Part } from '../../model/assembly';
import type { LoggedFile, SentFile } from '../../model/log';
import { externalFileOf, withheld } from './privacy';
import type { Replay } from './replay';
import type { Comparison, Difference, FileEvidence } from './report';

export function compareInstructions(replay: Replay): Comparison & { files: FileEvidence[] | null } {
  const parts = filesOf(replay.channel('instructions')?.parts ?? []);
  const logged = replay.log.transcript.instructions?.(sentFilesOf(replay, parts));
  if (!logged) {
    const unknown = [t('The log does not show which instruction files were sent.')];
    return { files: null, differences: [], unknown };
  }
  const localise = replay.localiser([...parts.keys()]);
  const placed = logged.map((file) => {
    const atHome = file.inHome && paths.join(replay.home, file.inHome);
    const named = file.path && localise(file.path);
    const path = file.standsFor ?? (named && parts.has(named) ? named : (atHome ?? named));
    return { file, path: path ?? null };
  });
  const seen = new Set(placed.map(({ path }) => path));
  // A sub-agent may be started without the files, and a damaged line may have held them.
  const isProof = !replay.log.header.parent && (logged.length > 0 || replay.log.damagedLines === 0);
  const absent = [...parts].filter(([path]) => isProof && !seen.has(path));
  const missing = absent.filter(([, part]) => isSent(part));
  const differences = [
    ...placed.flatMap(({ file, path }) => differenceOf(replay, file, path, parts) ?? []),
    ...missing.map(([path, { text }]): Difference => {
      const message = t('The run did not send this file. Now it would.');
      return { channel: 'instructions', path, message, current: text.text };
    }),
  ];
  const { project } = replay;
  const externals = differences.map(({ path }) => {
    const isOwn = path && paths.isAbsolute(path) && project.owns(path);
    const part = parts.get(path ?? '') ?? (isOwn ? sentLater(replay, path) : undefined);
    return externalFileOf(project, part, path);
  });
  // Where a log joins its files without names, one that has changed may be taken for its neighbour.
  const anywhere = logged.some(({ path }) => !path) ? externals.find(Boolean) : undefined;
  return {
    files: [
      ...placed.map(({ path, file: { status, text, isLate } }) => {
        return { path, status, sentBytes: Buffer.byteLength(text), isLate: isLate || undefined };
      }),
      // Not every log names what a budget left out.
      ...absent.flatMap(([path, { status }]) =>
        status === 'omitted' ? { path, status, sentBytes: 0 } : [],
      ),
    ],
    differences: differences.map((each, index) =>
      withheld(project, each, externals[index] ?? anywhere),
    ),
    unknown: [],
  };
}

/** By path. Of several parts for one file, the one that is sent. */
function filesOf(parts: readonly Part[]): Map<string, Part> {
  const files = new Map<string, Part>();
  for (const part of parts) {
    const path = part.kind === 'file' ? part.source?.path : undefined;
    if (path && (!files.has(path) || isSent(part))) files.set(path, part);
  }
  return files;
}

function sentFilesOf({ home }: Replay, parts: ReadonlyMap<string, Part>): SentFile[] {
  return [...parts].flatMap(([path, part]) => {
    const isInHome = paths.dirname(path) === home;
    if (isSent(part))
      return { path, isInHome, text: part.text.text, rest: part.cut?.text.text ?? '' };
    const mayHaveBeenSent = !isInHome && part.text.length > 0 && part.status !== 'duplicate';
    return mayHaveBeenSent ? { path, isInHome, text: '', rest: part.text.text } : [];
  });
}

function differenceOf(
  replay: Replay,
  file: LoggedFile,
  path: string | null,
  parts: ReadonlyMap<string, Part>,
): Difference | undefined {
  const atStart = parts.get(path ?? '');
  const isLate = file.isLate && !(atStart && isSent(atStart));
  const part = path && isLate ? (sentLater(replay, path) ?? atStart) : atStart;
  const current = part && (isSent(part) || isLate) ? part.text.text : undefined;
  const differs = (message: string): Difference => {
    return { channel: 'instructions', path, message, logged: file.text, current };
  };
  if (path === null) return differs(t('The run sent text that no file gives now.'));
  if (file.status === 'omitted') {
    return current === undefined
      ? undefined
      : differs(t('The run left this file out to keep within its budget. Now it would be sent.'));
  }
  if (!replay.project.files.exists(path))
    return differs(t('The run sent this file, which is gone.'));
  if (isLate) {
    // What a budget leaves of such a file depends on when it was touched.
    const isKnown =
      current !== undefined && file.status === 'loaded' && part?.status !== 'truncated';
    const isEdited = isKnown && current.trim() !== file.text.trim();
    return isEdited ? differs(t('This file has changed since the run.')) : undefined;
  }
  if (current === file.text) return undefined;
  const reason = part && reasonOf(part);
  if (current === undefined) {
    return differs(sentences(t('The run sent this file. Now it would not.'), reason));
  }
  return differs(describeChange(file, current, part?.status === 'truncated'));
}

function describeChange({ text, status }: LoggedFile, current: string, isCut: boolean): string {
  const sizes = [Buffer.byteLength(text), Buffer.byteLength(current)] as const;
  const isMoved = isCut
    ? text.startsWith(current) || current.startsWith(text)
    : current.startsWith(text);
  if (isMoved && (isCut || status === 'truncated')) {
    return t(
      'The run sent {0} bytes of this file. With the budget as it is now, {1} would be sent.',
      ...sizes,
    );
  }
  if (isMoved && status === 'unknown') {
    return t(
      'The run sent the first {0} bytes of this file, and now {1} would be sent. It was cut, or has grown since.',
      ...sizes,
    );
  }
  if (text.replaceAll('\r\n', '\n') === current.replaceAll('\r\n', '\n')) {
    return t('This file has other line endings than in the run.');
  }
  return t(
    'This file has changed since the run: {0} bytes were sent, and now {1} would be.',
    ...sizes,
  );
}

/** A file that arrives when the agent goes to its folder is sent as it would be from there. */
function sentLater(replay: Replay, path: string): Part | undefined {
  const session = replay.sessionIn(ownerOf(replay.project.root, paths.dirname(path)));
  return filesOf(partsOf(baseAssemblyOf(replay.log.harness, session))).get(path);
}
