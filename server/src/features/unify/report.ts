// The figures of a plan, and what it leaves unsolved.
import * as paths from '../../files/paths';
import { joined, listOf, msg, type Message } from '../../i18n';
import { distinctBy, groupBy } from '../../lists';
import type { Change } from '../../model/change';
import { generatedCopyIn } from '../../model/generated-copy';
import type { Harness } from '../../model/harness';
import { costOf } from '../cost';
import type { Draft } from './draft';
import { faultsOf, type FaultCode } from './faults';
import type { Arrival, Departure, Group, Remark } from './group';
import { instructionNames, placesOf } from './places';

export interface Figures {
  /** Of the project's own text, in every request. */
  readonly tokens: number;
  /** The files of which something does not arrive. One that only has a pointer is among them. */
  readonly losses: number;
  /** The files of which something arrives twice. */
  readonly repeats: number;
}

export interface Unsolved extends Remark {
  /** `left` is a file that is not touched, and `own` one with text that is meant for some harnesses only. */
  readonly code: FaultCode | 'left' | 'own';
  /** The ids of those that it befalls. */
  readonly harnesses: readonly string[];
}

export interface Comparison {
  readonly harness: Harness;
  readonly before: Figures;
  readonly after: Figures;
}

export type State = readonly [draft: Draft, groups: readonly Group[]];

const SENTENCES: Record<FaultCode | 'own', (titles: string) => Message> = {
  missing: (titles) => msg('{0} will not get all of it.', titles),
  pointer: (titles) =>
    msg('{0} will only be told where to read it. That is not delivery: the model may not.', titles),
  twice: (titles) => msg('{0} will get some of it twice.', titles),
  early: (titles) => msg('{0} will get it with every request, before it is called for.', titles),
  'start-only': (titles) => msg('{0} will get it only when started in its folder.', titles),
  own: (titles) => msg('It holds text for some agents only, which {0} will not get.', titles),
};

/** Text for one agent needs no route, but the others still lack it. */
function allFaultsOf(group: Group, arrival: Arrival): { code: FaultCode | 'own'; path: string }[] {
  const own = faultsOf({ ...group, wanted: group.own ?? new Map() }, arrival).map(
    ({ code, path }) => ({
      code: code === 'missing' ? ('own' as const) : code,
      path,
    }),
  );
  return distinctBy([...faultsOf(group, arrival), ...own], ({ code, path }) => code + path);
}

export function figuresOf([{ project }, groups]: State, harness: Harness): Figures {
  const faults = groups.flatMap((group) => allFaultsOf(group, group.arrival(project, harness)));
  const filesWith = (...codes: string[]): number =>
    new Set(faults.filter(({ code }) => codes.includes(code)).map(({ path }) => path)).size;
  return {
    tokens: costOf(project, harness, project.session(harness)).tokens,
    losses: filesWith('missing', 'pointer', 'own'),
    repeats: filesWith('twice'),
  };
}

function barredPlaces(
  draft: Draft,
  { kind, folder }: Group,
  harness: Harness,
): Message | undefined {
  const names =
    kind === 'instructions'
      ? instructionNames([harness]).slice(0, 1)
      : placesOf([harness], kind).map((place) => `${place.folder}/*`);
  if (names.length === 0 || names.some((name) => draft.isShared(paths.join(folder, name))))
    return undefined;
  return msg(
    'Nothing is put in {0}, which a clone would not have.',
    listOf(names.map((name) => `\`${name}\``)),
  );
}

export function unsolvedIn([draft, groups]: State, harnesses: readonly Harness[]): Unsolved[] {
  const { project } = draft;
  const left = groups
    .flatMap(({ unsolved }) => unsolved)
    .map((remark): Unsolved => ({ ...remark, code: 'left', harnesses: [] }));
  const isLeft = (path: string): boolean => left.some((each) => each.path === path);
  const found = groups.flatMap((group) =>
    harnesses.flatMap((harness) => {
      const arrival = group.arrival(project, harness);
      const faults = allFaultsOf(group, arrival).filter(({ path }) => !isLeft(path));
      return faults.map(({ code, path }) => {
        const isLost = code === 'missing' || code === 'pointer';
        const reason = isLost
          ? (arrival.reasons.get(path) ?? barredPlaces(draft, group, harness))
          : undefined;
        return { code, path, harness, reason, isListed: group.kind === 'skill' };
      });
    }),
  );
  const faults = groupBy(found, ({ code, path, reason }) => [code, path, reason?.key].join()).map(
    (same): Unsolved => {
      const [{ code, path, reason, isListed }] = same;
      const titles = listOf(same.map(({ harness }) => harness.title));
      const ids = same.map(({ harness }) => harness.id);
      const effect =
        isListed && code === 'twice'
          ? msg('{0} will list it twice.', titles)
          : SENTENCES[code](titles);
      return { code, path, harnesses: ids, message: joined(effect, reason) };
    },
  );
  return [...left, ...faults];
}

/** The notes of the steps, with one for each other file that goes or is generated, and for each text that names one that goes. */
export function explained(
  { files, project, root }: Draft,
  changes: readonly Change[],
  notes: readonly Remark[],
  departures: readonly Departure[],
  groups: readonly Group[],
): Remark[] {
  const gone = departures.filter(({ from }) => !files.exists(from));
  const removals = gone.map(({ from, to }) => ({
    path: from,
    message: msg('It is removed, since {0} holds its text.', project.display(to)),
  }));
  const renewals = changes.flatMap(({ path, before }) => {
    const file = before && files.tryRead(path);
    const copy = file && generatedCopyIn(files, root, file);
    const source = copy && project.display(copy.source);
    return source ? { path, message: msg('It is generated again from {0}.', source) } : [];
  });
  const texts = distinctBy(
    groups.flatMap((group) => group.paths),
    (path) => files.identity(path),
  );
  const mentions = gone.flatMap(({ from }) => {
    const name = paths.relativePosix(root, from);
    const isNamedIn = (path: string): boolean =>
      !!files
        .tryRead(path)
        ?.text.split(name)
        .slice(0, -1)
        .some((before) => !/[\w/.-]$/.test(before));
    const message = msg('It names {0}, which is removed.', name);
    return texts.filter(isNamedIn).map((path) => ({ path, message }));
  });
  const others = [
    ...removals,
    ...renewals.filter(({ path }) => !notes.some((note) => note.path === path)),
  ];
  return distinctBy([...notes, ...others, ...mentions], ({ path, message }) => path + message.key);
}
