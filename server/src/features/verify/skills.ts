import { catalogOf } from '../../engine';
import { sentences, t } from '../../i18n';
import { addTo } from '../../lists';
import { isSent, reasonOf, type Part } from '../../model/assembly';
import type { LoggedSkill, SkillLoad } from '../../model/log';
import { externalFileOf, withheld } from './privacy';
import type { Replay } from './replay';
import type { Comparison, Difference, SkillEvidence } from './report';

/** One skill, as the files and the log each know it. */
interface Skill {
  readonly name: string;
  readonly path?: string;
  readonly part?: Part;
  logged?: LoggedSkill;
  load?: SkillLoad;
}

export function compareSkills(replay: Replay): Comparison & { skills: SkillEvidence[] } {
  const { transcript, header, damagedLines } = replay.log;
  const isKnown =
    !!transcript.skills && (transcript.skills.length > 0 || (!header.parent && damagedLines === 0));
  const { project } = replay;
  const skills = skillsOf(replay).map((skill) => {
    const logged = skill.logged?.path && replay.localiser([])(skill.logged.path);
    const external = externalFileOf(project, skill.part, logged);
    return { ...skill, external, name: external ? project.display(external) : skill.name };
  });
  return {
    skills: skills.map(({ name, path, part, logged, load }) => ({
      name,
      path,
      listed: isKnown ? !!logged : null,
      loaded: !!load,
      reason: part && !isSent(part) ? reasonOf(part)?.toString() : undefined,
    })),
    differences: skills.flatMap((skill) =>
      [
        ...((isKnown && listingDifference(replay, skill)) || []),
        ...bodyDifference(replay, skill),
      ].map((difference) => withheld(project, difference, skill.external)),
    ),
    unknown: isKnown ? [] : [t('The log does not show which skills were listed.')],
  };
}

/** The user's own, on disk or in the log. */
function skillsOf(replay: Replay): Skill[] {
  const parts = (replay.channel('skills')?.parts ?? []).filter(({ kind }) => kind === 'skill');
  const localise = replay.localiser(parts.flatMap(({ source }) => source?.path ?? []));
  const byName = new Map<string, Skill[]>();
  const add = (skill: Skill): Skill => {
    addTo(byName, skill.name, skill);
    return skill;
  };
  // One that loses its name to another is not what a log means by that name.
  for (const part of [...parts.filter(isSent), ...parts.filter((each) => !isSent(each))]) {
    if (isSent(part) || !byName.has(part.name))
      add({ name: part.name, path: part.source?.path, part });
  }

  const byPath = new Map<string | undefined, Skill | 'shipped'>();
  for (const skill of [...byName.values()].flat()) byPath.set(skill.path, skill);
  const unplaced = (replay.log.transcript.skills ?? []).filter((logged) => {
    const skill = logged.path && !logged.isShipped && byPath.get(localise(logged.path));
    if (typeof skill !== 'object' || skill.name !== logged.name) return true;
    skill.logged = logged;
    return false;
  });
  for (const logged of unplaced) {
    // Only a path proves that a skill of the user's name was the harness's own.
    const isShipped = logged.isShipped && logged.path !== undefined;
    const namesake = byName.get(logged.name)?.find((each) => !each.logged);
    const isOwn = namesake && (!logged.isShipped || (!isShipped && isListed(namesake)));
    const skill = isOwn ? namesake : logged.isShipped ? undefined : add({ name: logged.name });
    if (skill) skill.logged = logged;
    if (logged.path) byPath.set(logged.path, skill ?? 'shipped');
  }

  for (const load of replay.log.transcript.loads) {
    const { name, path } = load;
    const atPath =
      path === undefined ? undefined : (byPath.get(path) ?? byPath.get(localise(path)));
    const skill = atPath ?? byName.get(name ?? '')?.[0];
    if (typeof skill === 'object' && (load.body !== undefined || !skill.load)) skill.load = load;
  }
  return [...byName.values()].flat();
}

function isListed({ part }: Skill): boolean {
  return !!part && isSent(part);
}

function listingDifference(replay: Replay, skill: Skill): Difference[] {
  const { name, path = null, part, logged } = skill;
  const differs = (message: string, current?: string): Difference[] => [
    { channel: 'skills', path, name, message, logged: logged?.description, current },
  ];
  if (!logged) {
    const message = t('The run did not list the skill `{0}`. Now it would.', name);
    return isListed(skill) ? differs(message, part?.skill?.description?.text) : [];
  }
  if (!part || !path) {
    const message = t('The run listed the skill `{0}`, which is gone.', name);
    return logged.isLate ? [] : differs(message);
  }
  // What a budget leaves depends on the model's window, which files cannot tell.
  if (part.status === 'omitted' || part.status === 'on-demand') return [];
  if (!isSent(part)) {
    const message = t('The run listed the skill `{0}`. Now it would not.', name);
    return differs(sentences(message, reasonOf(part)));
  }
  if (logged.isShortened || isSameEntry(part, logged)) return [];
  const entries = catalogOf(replay.log.harness, replay.session)?.entriesOf(path) ?? [];
  const whole = entries.map((entry) => entry.part).find(isSent) ?? part;
  const isCutElsewhere = part.status === 'truncated' && part.text.length < whole.text.length;
  const wholeText = whole.skill?.description?.text ?? '';
  if (isSameEntry(whole, logged)) return [];
  if (isCutElsewhere && wholeText.startsWith(logged.description ?? '')) return [];
  const message = t('The description of the skill `{0}` has changed since the run.', name);
  return differs(message, wholeText);
}

/** A log holds the description as it was written, or as it was escaped. */
function isSameEntry({ name, skill, text }: Part, { description = '' }: LoggedSkill): boolean {
  if ((skill?.description?.text ?? '').trim() === description.trim()) return true;
  return text.text.slice(text.text.indexOf(': ', name.length) + 2) === description;
}

function bodyDifference({ log }: Replay, { name, path, part, load }: Skill): Difference[] {
  const plain = (text: string): string => text.replaceAll('\r\n', '\n').trim();
  if (load?.body === undefined || !part?.skill) return [];
  const body = log.harness.log.comparableBody(part.skill.body().text);
  if (body === undefined) return [];
  const [logged, current] = [plain(load.body), plain(body)];
  const message = t('The skill `{0}` has changed since the run loaded it.', name);
  return logged === current
    ? []
    : [{ channel: 'skills', path: path ?? null, name, message, logged, current }];
}
