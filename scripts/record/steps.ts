// What happens after the first request of a case, as `render` takes it in flags.
import { parseArgs } from 'node:util';
import { resolve } from '../../server/src/files/paths';
import type { Event } from '../../server/src/model/events';
import type { Workspace } from './probe';

const TEXT = { type: 'string' } as const;

/** What a subagent is asked to do. */
export const TASK = 'Do the task.';

export const FLAGS = {
  profile: TEXT,
  preset: TEXT,
  read: { ...TEXT, multiple: true },
  invoke: TEXT,
  args: TEXT,
  agent: TEXT,
  install: { ...TEXT, multiple: true },
} as const;

export function eventsOf({ args = [], cwd = '.' }: { args?: string[]; cwd?: string }): Event[] {
  const { read = [], invoke, args: typed = '', agent } = parseArgs({ args, options: FLAGS }).values;
  return [
    ...read.map((path) => ({ read: resolve(cwd, path) })),
    ...(invoke === undefined ? [] : [{ invoke, args: typed }]),
    ...(agent === undefined ? [] : [{ spawn: agent }]),
  ];
}

/** The message of a user who calls on a skill or command by hand, with the sign that opens its name. */
export function typed(sign: string, workspace: Workspace): string | undefined {
  const event = eventsOf(workspace).find((each) => 'invoke' in each);
  return event && `${sign}${event.invoke} ${event.args}`.trim();
}

/** The plugins and marketplaces that a case installs. */
export function installsOf({ args = [], cwd = '.' }: { args?: string[]; cwd?: string }): string[] {
  const { install = [] } = parseArgs({ args, options: FLAGS }).values;
  return install.map((folder) => resolve(cwd, folder));
}
