// Which passages of the project's files a harness sends, by the spans of its assembly.
import { anyFileIn, baseAssemblyOf, pastOf, type Project } from '../../engine';
import { lastAtOrBefore, perFile, type SourceFile } from '../../files/source-file';
import type { Message } from '../../i18n';
import { isSent, partsOf, reasonOf, type Part } from '../../model/assembly';
import type { Harness } from '../../model/harness';
import type { MappedText } from '../../model/mapped-text';
import type { Session } from '../../model/session';
import type { Draft } from './draft';
import type { Arrival } from './group';
import { passagesOf, type Passage } from './passages';

/** Links and imports get another path when their text moves, so their folders do not count. */
export function arrivalKeyOf({ key }: Passage): string {
  return key.replace(/(?<=\]\(<?|\]: |@)[^\s)]{0,400}\//g, '');
}

const keysIn = perFile((file) => passagesOf(file).map(arrivalKeyOf));

/** What the project publishes is for others to install, and finding it would cost a walk. */
export function sessionIn(project: Project, harness: Harness, cwd: string): Session {
  return project.session(harness, { cwd, options: { installed: 'no' } });
}

/** The files of the first request, lost ones included. With `folder`, also those that working in it adds. */
export function filePartsOf(project: Project, harness: Harness, cwd: string, folder = cwd): Part[] {
  const session = sessionIn(project, harness, cwd);
  const assembly = baseAssemblyOf(harness, session);
  const start = assembly.refusals?.length ? [] : partsOf(assembly);
  const past = pastOf(session, start, () => []);
  const later = folder === cwd ? [] : harness.onRead?.(session, anyFileIn(folder), past);
  return [...start, ...(later ?? [])].filter(({ kind }) => kind === 'file');
}

export function reasonsIn({ files }: Project, parts: readonly Part[]): Map<string, Message> {
  return new Map(
    parts.flatMap((part) => {
      const reason = part.causes?.length || part.status === 'disabled' ? reasonOf(part) : undefined;
      return reason && part.source ? [[files.realPath(part.source.path), reason] as const] : [];
    }),
  );
}

/** `counts` holds those of the parts that `arrives` picks. `draft` says what is shared. */
export function arrivalOf(
  draft: Draft,
  project: Project,
  parts: readonly Part[],
  arrives: (part: Part) => boolean = isSent,
): Arrival {
  const counts = new Map<string, number>();
  const unshared = new Set<string>();
  for (const part of parts.filter(arrives)) {
    for (const path of new Set(part.text.spans.map(({ source }) => source.path))) {
      const file = project.files.tryRead(path);
      const real = project.files.realPath(path);
      if (!file || !draft.isShared(real)) {
        unshared.add(real);
        continue;
      }
      const cut = part.cut ? touchedBy(part.cut.text, file) : new Set();
      const whole = [...touchedBy(part.text, file)].filter((index) => !cut.has(index));
      for (const key of new Set(whole.map((index) => keysIn(file)[index] ?? '')))
        counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }
  const sent = parts.filter(isSent);
  return {
    counts,
    unshared,
    text: sent.map(({ text }) => text.text).join('\n'),
    isCut: parts.some(({ status }) => status === 'truncated' || status === 'omitted'),
    reasons: reasonsIn(project, parts),
  };
}

/** The indexes of the file's passages of which the text holds a piece. */
function touchedBy({ spans }: MappedText, file: SourceFile): Set<number> {
  const passages = passagesOf(file);
  const touched = new Set<number>();
  for (const { source } of spans.filter((span) => span.source.path === file.path)) {
    const from = lastAtOrBefore(passages, source.start, ({ end }) => end) + 1;
    for (let index = from; (passages[index]?.start ?? Infinity) < source.end; index++)
      touched.add(index);
  }
  return touched;
}
