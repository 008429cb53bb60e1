// The step of a conversation that the panel shows. It is known by a file, as names change while one types.
import { anyFileIn, firstMatch, isCallable, type Project } from '../../engine';
import { t } from '../../i18n';
import { distinctBy } from '../../lists';
import { isEntry, isSpawned, partsOf, type Assembly, type Part } from '../../model/assembly';
import type { Event } from '../../model/events';
import type { Assembler } from '../../model/harness';
import type { Picker } from '../../protocol';
import { isFile } from './places';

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
  const { when, name } = part;
  const events: Event[] = [];
  if (when?.on === 'read') {
    const matches = when.globs && assembler.globMatcher?.(when.globs);
    const match = matches && firstMatch(project, when.base, when.globs ?? [], matches);
    events.push({ read: match ?? anyFileIn(when.base) });
  }
  if (isEntry(part)) events.push(isSpawned(part) ? { spawn: name } : { invoke: name, args });
  return events;
}

/** The ways in which a step delivers a file, in the order of the picker. */
const ACTIONS = {
  read: (target: string) => ({ label: t('reads {0}', target), group: t('Files') }),
  invoke: (name: string) => ({ label: t('invokes {0}', name), group: t('Skills and commands') }),
  spawn: (name: string) => ({ label: t('starts {0}', name), group: t('Subagents') }),
};

function stepOf(
  { project }: Start,
  path: string,
  part?: Part,
): { path: string; action: keyof typeof ACTIONS; target: string } {
  if (part && isEntry(part))
    return { path, action: isSpawned(part) ? 'spawn' : 'invoke', target: part.name };
  const when = part?.when?.on === 'read' ? part.when : undefined;
  const folder = when?.base ?? (project.files.isFolder(path) ? path : undefined);
  const target = when?.globs?.[0] ?? project.display(folder ? anyFileIn(folder) : path);
  return { path, action: 'read', target };
}

export function stepPicker(start: Start, picked: string | undefined): Picker {
  const keyOf = ({ action, target }: ReturnType<typeof stepOf>): string => `${action} ${target}`;
  const order = Object.keys(ACTIONS);
  const offered = partsOf(start.first)
    .filter(comesLater)
    .map((part) => stepOf(start, part.source?.path ?? '', part))
    .sort((a, b) => order.indexOf(a.action) - order.indexOf(b.action));
  const own = picked ? [stepOf(start, picked, laterPartOf(start, picked))] : [];
  const steps = distinctBy([...offered, ...own], keyOf);
  const choices = [
    { label: t('(first request)'), change: { step: '' } },
    ...steps.map(({ path, action, target }) => ({
      ...ACTIONS[action](target),
      change: { step: path },
    })),
  ];
  const selected = 1 + steps.findIndex((step) => own.map(keyOf).includes(keyOf(step)));
  return { id: 'step', label: t('After the agent…'), selected, choices };
}
