// The step of a conversation that the panel shows. It is known by a file, as names change while one types.
import { anyFileIn, firstMatch, isCallable, type Project } from '../../engine';
import { t } from '../../i18n';
import { distinctBy } from '../../lists';
import { isEntry, partsOf, type Assembly, type Part } from '../../model/assembly';
import type { Event } from '../../model/events';
import type { Assembler } from '../../model/harness';
import type { Picker, PickerChoice } from '../../protocol';
import { isFile } from './places';

/** The input that holds what a skill or command is invoked with. */
export const ARGUMENTS = 'ARGUMENTS';

/** What the steps are worked out from. */
export interface Start {
  readonly project: Project;
  readonly assembler: Assembler;
  /** The first request, with what may follow. */
  readonly first: Assembly;
}

function comesLater(part: Part): boolean {
  return !!part.source && (isCallable(part) || part.when?.on === 'read');
}

/** The file's part, if a step would send more of it than the first request does. */
export function laterPartOf({ project, first }: Start, path: string): Part | undefined {
  const all = partsOf(first).filter(comesLater);
  const isIt = isFile(project, path);
  return (
    all.find(({ source }) => source?.path === path) ??
    all.find(({ source }) => source && isIt(source))
  );
}

/** The events that deliver an agent file. Any other file is read. */
export function eventsOf(start: Start, path: string, args: string): Event[] {
  const { project, assembler } = start;
  const part = laterPartOf(start, path);
  if (!part) return [{ read: project.files.isFolder(path) ? anyFileIn(path) : path }];
  const { when, name, kind } = part;
  const events: Event[] = [];
  if (when?.on === 'read') {
    const matches = when.globs && assembler.globMatcher?.(when.globs);
    const match = matches && firstMatch(project, when.base, when.globs ?? [], matches);
    events.push({ read: match ?? anyFileIn(when.base) });
  }
  if (isEntry(part)) events.push(kind === 'subagent' ? { spawn: name } : { invoke: name, args });
  return events;
}

function choiceOf({ project }: Start, path: string, part?: Part): PickerChoice {
  const change = { step: path };
  if (part?.kind === 'subagent')
    return { label: t('starts {0}', part.name), group: t('Subagents'), change };
  if (part && isEntry(part)) {
    return { label: t('invokes {0}', part.name), group: t('Skills and commands'), change };
  }
  const when = part?.when?.on === 'read' ? part.when : undefined;
  const folder = when?.base ?? (project.files.isFolder(path) ? path : undefined);
  const target = when?.globs?.[0] ?? project.display(folder ? anyFileIn(folder) : path);
  return { label: t('reads {0}', target), group: t('Files'), change };
}

export function stepPicker(start: Start, step: string | undefined): Picker {
  const parts = partsOf(start.first).filter(comesLater);
  const groups = [
    parts.filter((part) => !isEntry(part)),
    parts.filter((part) => isEntry(part) && part.kind !== 'subagent'),
    parts.filter(({ kind }) => kind === 'subagent'),
  ];
  const offered = groups.flat().map((part) => choiceOf(start, part.source?.path ?? '', part));
  const none = { label: t('(first request)'), change: { step: '' } };
  const own = step ? choiceOf(start, step, laterPartOf(start, step)) : none;
  const choices = distinctBy([none, ...offered, own], ({ label }) => label);
  const selected = choices.findIndex(({ label }) => label === own.label);
  return { id: 'step', label: t('After the agent…'), selected, choices };
}
