// What became of a file that has a part in a run.
import type { Link } from '../../model/cause';
import { isSent, partsOf, reasonOf, type Part, type Status } from '../../model/assembly';
import * as paths from '../../files/paths';
import { PROMPT } from '../../harnesses';
import type { Assembler, Harness, Session } from '../../model/harness';
import { listOf, sentences, t } from '../../i18n';
import { baseAssemblyOf, catalogLayoutOf } from '../../engine/assemble';
import type { Project } from '../../engine/project';

export interface Reach {
  readonly harness: Assembler;
  readonly applies: boolean;
  readonly cwd: string;
  readonly status: Status;
  readonly reason: string;
  /** The file's size. */
  readonly bytes: number;
  /** How much of it is in the first request. Of a skill, that is its catalog entry. */
  readonly sentBytes: number;
  /** Where to look: the fault, the winner, the setting; else the file itself. */
  readonly cause: Link;
  /** The other file behind its fate, if there is one. */
  readonly responsible?: Link;
}

export type Verdict = Pick<Reach, 'status' | 'reason'> & Partial<Reach>;

/** A run's parts by the identity of each file that has text in them. */
function partsByFile(harness: Assembler, session: Session): ReadonlyMap<string, Part[]> {
  return session.files.memo(partsByFile, `${harness.id}\n${session.key}`, () => {
    const skills = catalogLayoutOf(harness, session)?.channel.parts ?? [];
    const index = new Map<string, Part[]>();
    for (const part of [...partsOf(baseAssemblyOf(harness, session)), ...skills]) {
      const sources = [part.source, ...part.text.spans.map(({ source }) => source)];
      const sourcePaths = new Set(sources.flatMap((source) => source?.path ?? []));
      for (const identity of new Set(
        [...sourcePaths].map((path) => session.files.identity(path)),
      )) {
        index.set(identity, [...(index.get(identity) ?? []), part]);
      }
    }
    return index;
  });
}

export function verdictIn(
  project: Project,
  harness: Assembler,
  session: Session,
  path: string,
): Verdict | undefined {
  const { files } = project;
  const identity = files.identity(path);
  const all = partsByFile(harness, session).get(identity) ?? [];
  // A link and its target can fare differently: CLAUDE.md may be the duplicate of AGENTS.md.
  const byName = all.filter(({ source }) => source && files.key(source.path) === files.key(path));
  const parts = byName.length > 0 ? byName : all;
  const part = parts.find(isSent) ?? parts[0];
  if (!part) return undefined;
  const [refusal] = harness === PROMPT ? [] : (baseAssemblyOf(harness, session).refusals ?? []);
  if (refusal) {
    const link = refusal.at && { at: refusal.at, label: project.display(refusal.at.path) };
    const reason = t('{0} sends nothing: {1}', harness.title, refusal.message);
    return { status: 'dropped', reason, ...(link && { cause: link, responsible: link }) };
  }
  const sentBytes = parts
    .filter(isSent)
    .reduce((sum, each) => sum + bytesFrom(project, each, identity), 0);
  const fault = part.status === 'loaded' ? undefined : part.causes?.[0];
  const responsible = part.overriddenBy ?? fault?.related?.[0] ?? part.decidedBy;
  const at = part.overriddenBy?.at ?? fault?.at ?? part.decidedBy?.at ?? part.source;
  return {
    status: part.status,
    reason: reasonOf(part) ?? loadedReason(project, part, identity),
    sentBytes,
    responsible,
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
  const condition = t('This holds with {0}.', listOf(setUp));
  return verdict && { ...verdict, reason: sentences(verdict.reason, condition) };
}

function bytesFrom({ files }: Project, { text, kind }: Part, identity: string): number {
  const own = text.spans.filter(({ source }) => files.identity(source.path) === identity);
  if (kind === 'skill' || (own.length > 0 && own.length === text.spans.length)) return text.bytes;
  return own.reduce(
    (sum, { start, end }) => sum + Buffer.byteLength(text.text.slice(start, end)),
    0,
  );
}

function loadedReason(project: Project, part: Part, identity: string): string {
  if (part.kind === 'skill') {
    const listed = t('It is listed in the catalog as `{0}`.', part.name);
    return sentences(listed, ...(part.causes ?? []).map(({ reason }) => reason));
  }
  const host =
    part.source && project.files.identity(part.source.path) !== identity ? part.source : undefined;
  const importer = host ?? part.decidedBy?.at;
  return importer
    ? t('It is sent because {0} brings it in.', project.display(importer.path))
    : t('It is sent with the first request.');
}
