import { createHash } from 'node:crypto';
import { firstOutOfOrder, listDifference, textDifference } from './differences';
import { CHANNELS, type Channels, type Driver, type Entry } from './driver';
import type { Observation, Outcome } from './observe';
import { ROOT, textFiles, type Probe } from './probe';

const LONGEST_TEXT = 4096;
const OURS = 'case   ';

interface Checks {
  from?: string;
  text?: string;
  sha256?: string;
  bytes?: number;
  contains?: string[];
  lacks?: string[];
  inOrder?: string[];
}

export interface Expectation {
  error?: true;
  channels?: Partial<Record<keyof Channels, string | null | Checks>>;
  /** Over all channels. */
  sent?: Checks;
  roles?: string[];
  instructionFiles?: string[];
  skills?: { name: string; path: string }[];
}

export interface Case extends Probe {
  recordedFrom: string;
  expect: Expectation;
}

const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');
const relative = (path: string): string => path.replace(`${ROOT}/`, '');

function channelDrift(name: string, sent: string | null, checks: Checks | null): string[] {
  if (checks === null) return sent === null ? [] : [`${name}: is now sent`];
  const whole = sent ?? '';
  const { from = '', text, contains = [], lacks = [], inOrder = [] } = checks;
  const missing = [from, ...contains].find((piece) => !whole.includes(piece));
  const stray = missing ?? firstOutOfOrder(whole, inOrder);
  if (stray !== undefined) return [`${name}: lacks, or has moved, ${JSON.stringify(stray)}`];
  const body = whole.slice(whole.indexOf(from));
  if (checks.sha256 !== undefined && checks.sha256 !== sha256(body)) {
    return [`${name}: another hash, of ${Buffer.byteLength(body)} bytes; was ${checks.bytes}`];
  }
  return [
    ...textDifference(name, body, text ?? body, OURS),
    ...lacks.filter((p) => whole.includes(p)).map((p) => `${name}: has ${JSON.stringify(p)}`),
  ];
}

/** As much of a request as a case speaks of. */
type Sent =
  | (Pick<Observation, 'channels' | 'files' | 'roles' | 'whole'> & {
      entries: Pick<Entry, 'name' | 'path'>[];
    })
  | { refusal: string };

/** Every way in which a request departs from a case. */
export function drift(expect: Expectation, real: Sent): string[] {
  if ('refusal' in real) return expect.error ? [] : [`now refuses: ${real.refusal}`];
  if (expect.error) return ['no longer refuses'];
  const found = CHANNELS.flatMap((name) => {
    const wanted = expect.channels?.[name];
    if (wanted === undefined) return [];
    const checks = typeof wanted === 'string' ? { text: wanted } : wanted;
    return channelDrift(name, real.channels[name], checks);
  });
  if (expect.sent) {
    found.push(...channelDrift('all channels', real.whole, expect.sent));
  }
  if (expect.roles) found.push(...listDifference('roles', real.roles, expect.roles, OURS));
  if (expect.instructionFiles && real.files) {
    found.push(...listDifference('files', real.files.map(relative), expect.instructionFiles, OURS));
  }
  if (expect.skills) {
    const showsPaths = real.entries.every((entry) => entry.path);
    const keys = (skills: { name: string; path?: string }[]): string[] =>
      skills.map(({ name, path = '' }) => (showsPaths ? `${name} ${relative(path)}` : name)).sort();
    found.push(...listDifference('skills', keys(real.entries), keys(expect.skills), OURS));
  }
  return found;
}

/** For a catalog without paths: the only file that the entry can have come from. */
function sourceOf({ name, description = '' }: Entry, probe: Probe): string | undefined {
  if (Object.values(probe.files).some((file) => file instanceof Object && 'symlink' in file))
    return;
  const named = textFiles(probe).filter(
    ([path, text]) => path.endsWith('.md') && `${path}\n${text}`.includes(name.replace(/.*:/, '')),
  );
  const fitting = named.length > 1 ? named.filter(([, text]) => text.includes(description)) : named;
  return fitting.length === 1 ? fitting[0]?.[0] : undefined;
}

function instructionChecks(driver: Driver, { channels, body, pieces }: Observation): Checks | null {
  if (channels.instructions === null) return null;
  const inOrder = pieces.length > 0 ? pieces : undefined;
  if (body === undefined) return { inOrder, lacks: driver.instructionsFrom?.split('\n') };
  const from = driver.instructionsFrom;
  return body.length <= LONGEST_TEXT
    ? { from, text: body, inOrder }
    : { from, sha256: sha256(body), bytes: Buffer.byteLength(body), inOrder };
}

function systemChecks(templates: string[], { channels, personas }: Observation): string | Checks {
  const system = channels.system ?? '';
  if (system === personas.join('\n\n')) return system;
  const starts = new Set(templates.map((template) => template.split('{{')[0] ?? ''));
  return { inOrder: personas, lacks: [...starts].filter((start) => !system.includes(start)) };
}

/** What a case keeps of an outcome: the user's own text and its framing, and no vendor prose. */
export function expectationOf(driver: Driver, probe: Probe, real: Outcome): Expectation {
  if ('refusal' in real) return { error: true };
  const channels: Expectation['channels'] = {};
  if (driver.personas) {
    channels.system = systemChecks(driver.personas(probe), real);
    const opening = real.channels.context?.match(/^[^.]*\./);
    channels.context = opening ? { contains: [opening[0]] } : null;
  }
  if (driver.systemPieces) channels.system = { inOrder: real.personas };
  channels.instructions = instructionChecks(driver, real);
  if (real.entries.length > 0) channels.skills = { inOrder: real.entries.map(({ text }) => text) };
  const skills = real.entries.map((entry) => ({
    name: entry.name,
    path: relative(entry.path ?? sourceOf(entry, probe) ?? ''),
  }));
  return {
    channels,
    sent: real.lists.length > 0 ? { contains: real.lists } : undefined,
    roles: real.roles,
    instructionFiles: real.files?.map(relative),
    skills: skills.every(({ path }) => path) ? skills : undefined,
  };
}
