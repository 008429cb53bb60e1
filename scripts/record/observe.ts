import type { Channels, Driver, Entry } from './driver';
import { allTextOf } from './later';
import type { Request } from './mock';
import type { Probe } from './probe';
import { rolesOf } from './roles';

/** What the channels hold of the user's making: the same for a request and for `render`. */
export interface Observation {
  channels: Channels;
  /** Every text of the request. */
  whole: string;
  /** The instructions from the end of the vendor's preface on. */
  body?: string;
  pieces: string[];
  files?: string[];
  entries: Entry[];
  lists: string[];
  /** The personas in the system prompt, in its order, with their variables filled in. */
  personas: string[];
  /** What is sent under which role, in order. */
  roles: string[];
}

export type Outcome = Observation | { refusal: string };

function findPersonas(system: string, templates: string[]): string[] {
  const matches = templates.map((template) => {
    const literals = template.split(/\{\{\w+\}\}/);
    const escaped = literals.map((literal) => literal.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
    return new RegExp(escaped.join('.+')).exec(system);
  });
  const found = matches.filter((match) => match !== null).sort((a, b) => a.index - b.index);
  return [...new Set(found.map((match) => match[0]))];
}

/** Over its budget, a catalog cuts an entry or leaves only its name. */
function isShipped(entry: Entry, shipped: Entry[]): boolean {
  const start = entry.text.replace(/…$/, '');
  return entry.shipped ?? shipped.some((s) => s.name === entry.name && s.text.startsWith(start));
}

export function observe(
  driver: Driver,
  probe: Probe,
  request: Request,
  shipped: Entry[],
  channels = driver.split(request),
): Observation {
  const instructions = channels.instructions ?? '';
  const start = driver.instructionsFrom ? instructions.indexOf(driver.instructionsFrom) : -1;
  const found = {
    channels,
    body: start < 0 ? undefined : instructions.slice(start),
    pieces: driver.instructionPieces?.(instructions) ?? [],
    files: driver.files?.(instructions, probe),
    entries: driver.entries(channels.skills ?? '').filter((entry) => !isShipped(entry, shipped)),
    lists: driver.lists?.(request) ?? [],
    personas:
      driver.systemPieces?.(channels.system ?? '') ??
      findPersonas(channels.system ?? '', driver.personas?.(probe) ?? []),
  };
  return { ...found, whole: allTextOf(request), roles: rolesOf(request, found) };
}
