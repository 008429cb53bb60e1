// What the subagents and commands of all harnesses have in common.
import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import type { Location, SourceFile } from '../../files/source-file';
import { Message, msg } from '../../i18n';
import {
  isSent,
  vendorPart,
  type Assembly,
  type Channel,
  type ChannelId,
  type Part,
  type Status,
} from '../../model/assembly';
import type { Cause, Details, Outcome } from '../../model/cause';
import { bodyPart, type Callee, type Past } from '../../model/conversation';
import { switchedOff, type Switch } from '../../model/parts';
import type { Session } from '../../model/session';
import type { Found } from '../../model/source';
import { isNotText } from '../../model/unreadable';
import { skillDocument } from '../../syntax/skill';
import { markdownIn } from './discovery';
import { linkToField, skillEntry, type EntryForm, type SkillReading } from './entries';

const NOTE =
  /^(?:[A-Z_-]+|_.*|[Rr]eadme.*|README.*|index|(?:.*[-_])?(?:notes?|templates?|guide|conventions|shared|common))\.md$/;
const LOSERS: readonly Status[] = ['overridden', 'duplicate', 'unseen'];

export function skipsSubagent(): Outcome {
  return { severity: 'error', effect: msg('skip this subagent') };
}

export function skipsCommand(): Outcome {
  return { severity: 'error', effect: msg('skip this command') };
}

/** A fault for which a subagent is skipped. */
export function badSubagent(at: Location, reason: Message, details?: Details): Cause {
  return { code: 'subagent', at, ...skipsSubagent(), reason, ...details };
}

/** The causes of a skill's faults, as those of another kind of file. */
export function recoded(
  code: 'subagent' | 'command',
  outcome: Outcome,
  causes: readonly Cause[],
): Cause[] {
  return causes.map((cause) => {
    if (cause.code === 'limit' || cause.code === 'encoding') return cause;
    const isAbsent = cause.code === 'name-missing' || cause.code === 'description-missing';
    return { ...cause, ...outcome, code, advice: isAbsent ? undefined : cause.advice };
  });
}

export function subagentEntry(file: SourceFile, reading: SkillReading, form: EntryForm): Part {
  return { ...skillEntry(file, reading, form), kind: 'subagent' };
}

/** For a command that only the user can start, and of which the model is never told. */
export function commandEntry(file: SourceFile, reading: SkillReading): Part {
  const part: Part = {
    ...skillEntry(file, reading, { line: (name) => ['/', name] }),
    kind: 'command',
  };
  if (!isSent(part)) return part;
  const reason = msg('It is sent when the user types `/{0}`.', part.name);
  return { ...part, status: 'on-demand', reason, when: { on: 'invoke', name: part.name } };
}

export function commandsChannel(entries: readonly Found[]): Channel {
  return { id: 'commands', parts: entries.map(({ part }) => part), separator: '\n' };
}

/** The user's own, after a placeholder for the harness's. Without any, the list is left out. */
export function subagentsChannel(parts: readonly Part[], open?: string, close?: string): Channel {
  const builtIn = parts.some(isSent) ? [vendorPart('built-in subagents')] : [];
  return { id: 'subagents', parts: [...builtIn, ...parts], separator: '\n', open, close };
}

/** A subagent's body, then what the harness tells each subagent. */
export function guidedPrompt(callee: Callee): Pick<Channel, 'parts' | 'separator'> {
  return { parts: [bodyPart(callee), vendorPart('guidance for subagents')], separator: '\n\n' };
}

/** For a subagent whose `tools` lack the one that a list comes with. */
export function withoutTool({ file }: Callee, tool: string): Switch {
  const reason = msg('`tools` leaves this subagent without `{0}`.', tool);
  return { reason, decidedBy: linkToField(skillDocument(file), 'tools') };
}

/** The main agent's request with another system prompt, and without the channels that a subagent lacks. */
export function asSubagent(
  main: Assembly,
  system: Pick<Channel, 'parts' | 'separator'>,
  lacks: Partial<Record<ChannelId, Switch | false>>,
): Assembly {
  const all: typeof lacks = {
    subagents: { reason: msg('A subagent is not told of the others.') },
    ...lacks,
  };
  const channels = main.channels.flatMap((channel) => {
    if (channel.id === 'commands') return [];
    if (channel.id === 'system') return { ...channel, ...system };
    const off = all[channel.id];
    if (!off) return channel;
    const own = channel.parts.filter(({ source }) => source);
    return {
      ...channel,
      parts: own.map((part) =>
        isSent(part) || part.when ? { ...switchedOff(part, off), when: undefined } : part,
      ),
    };
  });
  return { ...main, channels, budgets: main.budgets?.filter(({ channel }) => !all[channel]) };
}

/** Whether a file among the subagents is none, as a README. In a subfolder, one needs the words of a prompt. */
export const isNote = query((files: Files, path: string): boolean => {
  const file = files.tryRead(path);
  if (!file || isNotText(file)) return false;
  const { frontmatter, fields } = skillDocument(file);
  if (frontmatter)
    return !fields.some(({ name }) => /^(?:name|description|tools|model)$/i.test(name));
  if (NOTE.test(paths.basename(path)) || !file.text.trim()) return true;
  const isInRoot = /^agents?$/.test(paths.basename(paths.dirname(path)));
  return !isInRoot && !/^You(?: are|'re) |^你是/m.test(file.text.slice(0, 500));
}, Object.is);

/** The Markdown files directly in a folder, without the notes. */
export function subagentsIn(files: Files, root: string): string[] {
  return markdownIn(files, root).filter((path) => !isNote(files, path));
}

/** The skills that a subagent starts with. A plugin's is found without its prefix too. */
export function skillsNamed(
  { files }: Session,
  past: Past,
  names: readonly string[],
  preloads: (entry: Part) => boolean,
): Callee[] {
  return names.flatMap((name) => {
    const skills = past
      .entries()
      .filter(({ kind, status }) => kind === 'skill' && !LOSERS.includes(status))
      .filter(preloads);
    const entry =
      skills.find((each) => each.name === name) ??
      skills.find((each) => each.skill?.alias === name || each.name.endsWith(`:${name}`));
    const file = entry?.source && files.tryRead(entry.source.path);
    return entry && file ? { entry, file } : [];
  });
}

/** A subagent's request with the bodies that it starts with. */
export function withPreloaded(assembly: Assembly, parts: readonly Part[]): Assembly {
  return { ...assembly, channels: [...assembly.channels, { id: 'later', parts, separator: '\n' }] };
}
