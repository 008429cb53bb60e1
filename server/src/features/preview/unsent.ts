// The stretches of a file that the model never gets, for the editor to dim.
import { projectOf, recordOf, type Project, type Workspace } from '../../engine';
import type { Range } from '../../files/source-file';
import { t } from '../../i18n';
import { distinctBy } from '../../lists';
import { isEntry, isSent, partsOf, reasonOf, type Part } from '../../model/assembly';
import type { MappedText } from '../../model/mapped-text';
import type { Setup, Unsent } from '../../protocol';
import { isFile, placeOf } from './places';
import { shows, stateOf, type PreviewState } from './setup';

type Stretch = Range & Pick<Unsent, 'reason' | 'label'>;

export function unsentIn(workspace: Workspace, path: string, setup?: Setup): Unsent[] {
  const project = projectOf(workspace, path);
  const state = setup && stateOf(workspace, setup);
  const stretches = state && shows(state, path) ? lostIn(state, path) : cutsOf(project, path);
  return stretches.map(({ reason, label, ...range }) => {
    const { start, end } = placeOf(project, { ...range, path });
    return { start, end, reason, label };
  });
}

/** What each harness that applies cuts, when it starts in the nearest folder that reads the file. */
function cutsOf(project: Project, path: string): Stretch[] {
  const fates = recordOf(project, path).fates.filter(({ part }) => part.status !== 'on-demand');
  return distinctBy(fates, ({ harness }) => harness).flatMap(({ part, harness }) =>
    cutOf(project, part, path, harness.title),
  );
}

function lostIn(state: PreviewState, path: string): Stretch[] {
  const { lost, stripped } = unsentOf(state, path);
  return [...lost, ...stripped];
}

/** What the harness takes out of a file that it sends. */
export function strippedFrom(state: PreviewState, path: string): Stretch[] {
  return unsentOf(state, path).stripped;
}

function unsentOf(
  { project, assembly, assembler }: PreviewState,
  path: string,
): Record<'lost' | 'stripped', Stretch[]> {
  const isIt = isFile(project, path);
  const parts = partsOf(assembly).filter(
    (part) => !isEntry(part) || (part.source && isIt(part.source)),
  );
  const sent = parts.filter(isSent).flatMap(({ text }) => rangesOf(project, text, path));
  const text = project.files.tryRead(path)?.text ?? '';
  const lost = parts.flatMap((part): Stretch[] => {
    if (isSent(part)) return cutOf(project, part, path, assembler.title);
    // A file that is lost whole has a finding, and would be hard to repair if it were all dim.
    const isWholeFile = isEntry(part) || (part.kind === 'file' && part.status !== 'omitted');
    const reason = String(reasonOf(part) ?? '');
    return isWholeFile ? [] : rangesOf(project, part.text, path).map((at) => ({ ...at, reason }));
  });
  const isSentFile = parts.some(
    (part) => part.kind === 'file' && isSent(part) && part.source && isIt(part.source),
  );
  const reason = t('{0} strips this text before it sends the file.', assembler.title);
  const stripped = isSentFile ? without({ start: 0, end: text.length }, [...sent, ...lost]) : [];
  const hasText = ({ start, end }: Range): boolean => text.slice(start, end).trim() !== '';
  return {
    lost: lost.flatMap((stretch) => without(stretch, sent)).filter(hasText),
    stripped: stripped.filter(hasText).map((range) => ({ ...range, reason })),
  };
}

function cutOf(project: Project, part: Part, path: string, harness: string): Stretch[] {
  if (!part.cut) return [];
  const reason = String(reasonOf(part) ?? part.causes?.[0]?.reason ?? '');
  return rangesOf(project, part.cut.text, path).map((range, index) => ({
    ...range,
    reason,
    label: index === 0 ? t('{0} cuts here', harness) : undefined,
  }));
}

/** Where in the file a text comes from, with neighbouring spans joined. */
function rangesOf(project: Project, { spans }: MappedText, path: string): Range[] {
  const isIt = isFile(project, path);
  const ranges: { start: number; end: number }[] = [];
  for (const { source } of spans) {
    if (!isIt(source)) continue;
    const last = ranges.at(-1);
    if (last?.end === source.start) last.end = source.end;
    else ranges.push({ start: source.start, end: source.end });
  }
  return ranges;
}

function without<T extends Range>(whole: T, holes: readonly Range[]): T[] {
  const rest: T[] = [];
  let { start } = whole;
  const inside = holes.filter((hole) => hole.start < whole.end && hole.end > whole.start);
  for (const hole of inside.sort((a, b) => a.start - b.start)) {
    if (hole.start > start) rest.push({ ...whole, start, end: hole.start });
    start = Math.max(start, hole.end);
  }
  return start < whole.end ? [...rest, { ...whole, start }] : rest;
}
