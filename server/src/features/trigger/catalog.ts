// How one harness offers one skill to the model, among the others.
import {
  assemblyOf,
  externalNote,
  isExternal,
  ownFolderOf,
  recordOf,
  verdictOf,
  type Project,
} from '../../engine';
import { cached } from '../../cached';
import * as paths from '../../files/paths';
import { joined, msg, type Message } from '../../i18n';
import { isEntry, isSent, type Assembly, type Part } from '../../model/assembly';
import type { Harness } from '../../model/harness';
import type { Session } from '../../model/session';
import type { SkillTool } from '../../model/skill-tool';
import { namesOf, type SkillCases, type TriggerCase } from './cases';
import { pointerTestOf, sendableOf } from './sendable';

export interface CatalogOptions {
  readonly harness: Harness;
  /** Whether the user's own instructions and skills are sent too. */
  readonly home?: boolean;
}

export interface ListedSkill {
  /** As the catalog has it. */
  readonly name: string;
  readonly harness: Harness;
  readonly session: Session;
  readonly assembly: Assembly;
  readonly tool: SkillTool;
  readonly entry: Part;
  /** All that the catalog offers, this one among them. */
  readonly entries: readonly Part[];
  /** For the user's own agent: the files of the folder that it is started in. */
  readonly scratch?: ReadonlyMap<string, string>;
}

/** Its cases end with this status, and no request. */
export interface UnlistedSkill {
  readonly name: string;
  readonly status: 'failed' | 'error';
  readonly reason: Message;
}

/** A case, and its skill as the harness lists it. */
export interface Trial extends TriggerCase {
  /** Of the skill's file. */
  readonly path: string;
  readonly skill: ListedSkill | UnlistedSkill;
}

/** From the files as they are now. A skill that no catalog lists is installed beside those that are. */
export function trialsOf(
  skills: readonly Omit<SkillCases, 'faults'>[],
  { harness, home = false }: CatalogOptions,
): Trial[] {
  const sendable = new Map<string, Project>();
  const pointerTest = cached((sent: Project) => pointerTestOf(sent, harness));
  return skills.flatMap(({ project, path, cases }) => {
    const installs = recordOf(project, path).code === 'published' ? [paths.dirname(path)] : [];
    const key = [project.key, ...installs].join('\n');
    const sent = sendable.get(key) ?? sendableOf(project, home, installs);
    sendable.set(key, sent);
    const listing = listingOf(project, sent, harness, path);
    const skill = home && isListed(listing) ? without(pointerTest(sent), listing) : listing;
    return cases.map((each) => ({ ...each, path, skill }));
  });
}

function without(isUnwanted: (part: Part) => boolean, skill: ListedSkill): Trial['skill'] {
  const { name, assembly, entry, entries } = skill;
  if (isUnwanted(entry))
    return { name, status: 'error', reason: msg('It lies outside the project.') };
  const kept = (parts: readonly Part[]): Part[] => parts.filter((part) => !isUnwanted(part));
  const channels = assembly.channels.map((channel) => ({ ...channel, parts: kept(channel.parts) }));
  return { ...skill, assembly: { ...assembly, channels }, entries: kept(entries) };
}

/** `project` is what may be sent of the `whole` one. */
function listingOf(
  whole: Project,
  project: Project,
  harness: Harness,
  path: string,
): Trial['skill'] {
  const [name = paths.basename(paths.dirname(path))] = namesOf(project, path);
  const error = (reason: Message): UnlistedSkill => ({ name, status: 'error', reason });
  if (whole.workspace.settings.trusted === false) {
    return error(msg('Cases do not run in an untrusted workspace.'));
  }
  if (isExternal(whole, path)) return error(externalNote(whole, path));
  if (whole.files.tryRead(path) && !project.files.tryRead(path)) {
    return error(msg('It lies in your home, which is sent only with `--home`.'));
  }

  const cwd = ownFolderOf(whole, path);
  const session = project.sessionAt(whole.session(harness).release, harness, { cwd });
  return listingIn(project, harness, session, path, name);
}

/** `name` is what the skill goes by if it is not listed. */
export function listingIn(
  project: Project,
  harness: Harness,
  session: Session,
  path: string,
  name: string,
): Trial['skill'] {
  const error = (reason: Message): UnlistedSkill => ({ name, status: 'error', reason });
  const tool = harness.skillTool?.(session);
  if (!tool) return error(msg('How {0} loads a skill is not known.', harness.title));
  const assembly = assemblyOf(harness, session);
  const [refusal] = assembly.refusals ?? [];
  if (refusal) return error(msg('{0} sends nothing: {1}', harness.title, refusal.message));

  const entries = assembly.channels
    .flatMap(({ id, parts }) => (id === 'skills' ? parts : []))
    .filter((part) => isEntry(part) && isSent(part));
  const identity = project.files.identity(path);
  const entry = entries.find(
    ({ source }) => source && project.files.identity(source.path) === identity,
  );
  if (entry) return { name: entry.name, harness, session, assembly, tool, entry, entries };
  const { status, reason } = verdictOf(project, harness, session, path);
  if (status === 'not-modelled') return error(reason);
  const lost = msg('{0} does not list this skill.', harness.title);
  return { name, status: 'failed', reason: joined(lost, reason) };
}

export function isListed(skill: Trial['skill']): skill is ListedSkill {
  return 'entry' in skill;
}
