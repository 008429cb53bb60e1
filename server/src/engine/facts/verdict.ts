// What became of a file that has a part in a run.
import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import { joined, listOf, msg, type Message } from '../../i18n';
import { addTo, sum } from '../../lists';
import {
  isEntry,
  isSent,
  originsOf,
  partsOf,
  reasonOf,
  type Part,
  type Status,
} from '../../model/assembly';
import type { Link } from '../../model/cause';
import type { When } from '../../model/events';
import type { Assembler, Harness } from '../../model/harness';
import { isAsInstalled } from '../../model/mount';
import type { Release } from '../../model/release';
import type { Session } from '../../model/session';
import type { Project } from '../project/project';
import { baseAssemblyOf, catalogsOf } from '../runs/assemble';
import { Catalog } from '../runs/catalog';
import { laterPartsOf } from '../runs/later';
import { workingFoldersOf } from '../runs/runs';

export interface Reach {
  readonly harness: Pick<Assembler, 'id' | 'title'>;
  readonly applies: boolean;
  readonly release: Release;
  readonly cwd: string;
  readonly status: Status;
  readonly reason: Message;
  /** The file's size. */
  readonly bytes: number;
  /** How much of it is in the first request. Of a skill, that is its catalog entry. */
  readonly sentBytes: number;
  /** Where to look: the fault, the winner, the setting; else the file itself. */
  readonly cause: Link;
  /** The other file behind its fate, if there is one. */
  readonly responsible?: Link;
  /** For a file that is on demand: the events that deliver it. */
  readonly when?: When;
  /** Set where this holds once the file is installed. */
  readonly asInstalled?: true;
  /** Set for a listed file whose body is cut. */
  readonly isCutLater?: boolean;
  /** Set for a skill that is listed without a description. */
  readonly isNameOnly?: boolean;
}

export type Verdict = Pick<Reach, 'status' | 'reason'> & Partial<Reach>;

/** A run's parts that hold text of the file. Only a catalog that lists the file is laid out. */
function partsOfFile(harness: Assembler, session: Session, path: string): Part[] {
  const indexes = [
    partsByFile(harness, session),
    ...catalogsOf(harness, session).flatMap((catalog) => {
      // A clash is met with all that is installed, and a budget with the file's own plugin.
      const lists = catalog
        .entriesOf(path)
        .map(({ source, part }) => (isSent(part) ? catalog.forUsersOf(source) : catalog));
      return [...new Set(lists)].map((list) => entriesByFile(session.files, list));
    }),
  ];
  return indexes.flatMap((index) => index.get(session.files.identity(path)) ?? []);
}

const partsByFile = query((harness: Assembler, session: Session) =>
  byFile(session.files, partsOf(baseAssemblyOf(harness, session))),
);

const entriesByFile = query((files: Files, catalog: Catalog) =>
  byFile(files, catalog.layOut().channel.parts),
);

function byFile(files: Files, parts: readonly Part[]): Map<string, Part[]> {
  const index = new Map<string, Part[]>();
  for (const part of parts) {
    for (const identity of new Set(originsOf(part).map((path) => files.identity(path)))) {
      addTo(index, identity, part);
    }
  }
  return index;
}

/** What the harness's first request makes of the file. A harness that refuses to start sends none. */
export function verdictIn(
  project: Project,
  harness: Assembler,
  session: Session,
  path: string,
): Verdict | undefined {
  const verdict = verdictAsAssembled(project, harness, session, path);
  const [refusal] = baseAssemblyOf(harness, session).refusals ?? [];
  if (!verdict || !refusal) return verdict;
  const link = refusal.at && { at: refusal.at, label: project.display(refusal.at.path) };
  const reason = msg('{0} sends nothing: {1}', harness.title, refusal.message);
  return { status: 'dropped', reason, ...(link && { cause: link, responsible: link }) };
}

/** For a file that is sent once the agent works in its folder, or in one above it. */
export function laterVerdictIn(
  project: Project,
  harness: Harness,
  session: Session,
  path: string,
): Verdict | undefined {
  const holder = paths.dirname(path);
  const above = workingFoldersOf(project).filter((folder) => paths.isWithin(folder, holder));
  const parts = laterPartsOf(harness, session, [...above, holder]);
  const { files } = project;
  return verdictFrom(project, byFile(files, parts).get(files.identity(path)) ?? [], path);
}

/** The same whatever is refused: a prompt's refusal may be no more than a value that its caller gives. */
export function verdictAsAssembled(
  project: Project,
  assembler: Assembler,
  session: Session,
  path: string,
): Verdict | undefined {
  return verdictFrom(project, partsOfFile(assembler, session, path), path);
}

function verdictFrom(project: Project, all: readonly Part[], path: string): Verdict | undefined {
  const { files } = project;
  const identity = files.identity(path);

  // A link and its target can fare differently: CLAUDE.md may be the duplicate of AGENTS.md.
  const byName = all.filter(({ source }) => source && files.key(source.path) === files.key(path));
  // A link that is sent speaks for its target, as it is that very text.
  const isSpokenFor =
    !files.isLink(path) &&
    !byName.some(isSent) &&
    all.some(
      ({ source, status }) =>
        source &&
        files.isLink(source.path) &&
        ['loaded', 'truncated', 'on-demand'].includes(status),
    );
  const parts = byName.length > 0 && !isSpokenFor ? byName : all;
  const part = parts.find(isSent) ?? parts.find(({ when }) => when) ?? parts[0];
  if (!part) return undefined;
  const sentBytes = sum(parts.filter(isSent).map((each) => bytesFrom(project, each, identity)));
  const fault = part.status === 'loaded' || part.when ? undefined : part.causes?.[0];
  const responsible = part.overriddenBy ?? fault?.related?.[0] ?? part.decidedBy;
  const at = part.overriddenBy?.at ?? fault?.at ?? part.decidedBy?.at ?? part.source;
  return {
    status: part.status,
    reason: reasonOf(part) ?? loadedReason(project, part, identity),
    asInstalled: isAsInstalled(part) || undefined,
    isCutLater: part.causes?.some(({ code }) => code === 'body-cut'),
    isNameOnly: part.kind === 'skill' && isSent(part) && !part.skill?.description?.length,
    sentBytes,
    responsible,
    when: part.when,
    ...(at && { cause: { at, label: project.display(at.path) } }),
  };
}

/** For a file of a preset or an agent that is not the one in use. */
export function verdictInOwnVariant(
  project: Project,
  harness: Harness,
  session: Session,
  path: string,
): Verdict | undefined {
  const variant = harness
    .variants?.(session)
    .find(({ folder }) => folder !== undefined && paths.isWithin(folder, path));
  if (!variant) return undefined;
  const own = project.session(harness, { cwd: session.cwd, options: variant.options });
  const verdict = verdictIn(project, harness, own, path);
  const setUp = Object.entries(variant.options).map(([option, value]) => `\`${option}: ${value}\``);
  const condition = msg('This holds with {0}.', listOf(setUp));
  return verdict && { ...verdict, reason: joined(verdict.reason, condition) };
}

function bytesFrom({ files }: Project, { text, kind }: Part, identity: string): number {
  const own = text.spans.filter(({ source }) => files.identity(source.path) === identity);
  if (isEntry({ kind }) || (own.length > 0 && own.length === text.spans.length)) return text.bytes;
  return sum(own.map(({ start, end }) => Buffer.byteLength(text.text.slice(start, end))));
}

function loadedReason(project: Project, part: Part, identity: string): Message {
  if (isEntry(part)) {
    const listed = msg('It is listed in the catalog as `{0}`.', part.name);
    return joined(listed, ...(part.causes ?? []).map(({ reason }) => reason));
  }
  const host =
    part.source && project.files.identity(part.source.path) !== identity ? part.source : undefined;
  const importer = host ?? part.decidedBy?.at;
  return importer
    ? msg('It is sent because {0} brings it in.', project.display(importer.path))
    : msg('It is sent with the first request.');
}
