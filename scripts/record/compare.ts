import { firstOutOfOrder, listDifference, textDifference } from './differences';
import type { Channels, Driver, Entry } from './driver';
import type { Request } from './mock';
import { observe, type Observation, type Outcome } from './observe';
import type { Probe } from './probe';

const VENDOR_PART = /\[vendor text: [^\]\n]*\]/;
const OURS = 'render ';

/** The fields of `render --json` that a request can confirm, and the body that `render` exports. */
export interface Rendered {
  channels: Channels;
  instructionFiles: string[];
  skills: { name: string; path: string }[];
  errors: unknown[];
  /** Empty where it refuses. */
  request: Request;
}

/** Around its vendor parts, the text must be the request's, from the first byte to the last. */
function frameDifference(what: string, real: string, ours: string): string[] {
  const literals = ours.split(VENDOR_PART);
  if (literals.length === 1) return textDifference(what, real, ours, OURS);
  const [first = '', last = ''] = [literals[0], literals.at(-1)];
  if (!real.startsWith(first)) return textDifference(what, real, first, OURS);
  const stray = real.endsWith(last) ? firstOutOfOrder(real, literals) : last;
  return stray === undefined ? [] : [`${what}: the harness lacks ${JSON.stringify(stray)}`];
}

function instructionDifferences(real: Observation, ours: Observation): string[] {
  const [sent, rendered] = [real.channels.instructions, ours.channels.instructions];
  const own = ({ pieces, body }: Observation): string => [...pieces, body ?? ''].join('\n');
  const text = textDifference('instructions', own(real), own(ours), OURS);
  if (text.length > 0 || (sent === null) === (rendered === null)) return text;
  return [`instructions: only ${sent === null ? 'render' : 'the harness'} has the channel`];
}

function skillDifferences(real: Entry[], ours: Entry[], listed: Rendered['skills']): string[] {
  const names = (skills: { name: string }[]): string[] => skills.map((skill) => skill.name);
  const inCatalog = listDifference('catalog names', names(real), names(ours), OURS);
  if (inCatalog.length > 0) return inCatalog;
  const paths = (skills: { path?: string }[]): string[] => skills.map((s) => s.path ?? '').sort();
  return [
    ...real.flatMap(({ name, text }, index) =>
      textDifference(`catalog entry ${name}`, text, ours[index]?.text ?? '', OURS),
    ),
    // An installed skill is told by the path of its copy.
    ...(real.some((entry) => entry.path) &&
    !real.some((entry) => entry.path?.includes('/plugins/cache/'))
      ? listDifference('skill paths', paths(real), paths(listed), OURS)
      : listDifference('skills', names(real).sort(), names(listed).sort(), OURS)),
  ];
}

function systemDifferences(real: Observation, ours: Observation): string[] {
  const [sent, rendered] = [real.channels, ours.channels];
  const personas = listDifference('personas', real.personas, ours.personas, OURS);
  return [
    ...(personas.length > 0
      ? personas
      : frameDifference('system', sent.system ?? '', rendered.system ?? '')),
    ...((sent.context === null) === (rendered.context === null)
      ? []
      : [`context: only ${sent.context === null ? 'render' : 'the harness'} has the channel`]),
  ];
}

/** Every way in which `render` departs from what the harness did. */
export function compare(driver: Driver, probe: Probe, real: Outcome, rendered: Rendered): string[] {
  const refuses = rendered.errors.length > 0;
  if ('refusal' in real) return refuses ? [] : [`only the harness refuses: ${real.refusal}`];
  if (refuses) return [`only render refuses: ${JSON.stringify(rendered.errors)}`];
  const ours = observe(driver, probe, rendered.request, [], rendered.channels);
  const differences = [
    ...(real.files ? listDifference('files', real.files, rendered.instructionFiles, OURS) : []),
    ...instructionDifferences(real, ours),
    ...skillDifferences(real.entries, ours.entries, rendered.skills),
    ...textDifference('lists', real.lists.join('\n'), ours.lists.join('\n'), OURS),
    ...(driver.personas || driver.systemPieces ? systemDifferences(real, ours) : []),
  ];
  // A channel that only one side has would be reported again here.
  return differences.length > 0
    ? differences
    : listDifference('roles', real.roles, ours.roles, OURS);
}
