// Holds what steps and subagents add against a request, whose framing differs with each harness.
import type { Request } from './mock';
import { textFiles, type Probe } from './probe';
import { eventsOf } from './steps';

const MARK = /\bm\d+q\b/g;
const PLACEHOLDER = /\[(?:vendor text|output of|contents of): [^\n]*?\]/;
/** A longer text may be cut at a point that depends on a temporary path, so only its start is exact. */
const LONGEST_PIECE = 1000;
/** A shorter one may stand in the vendor's text too. */
const SHORTEST_LINE = 12;

type Texts = Record<string, string | null>;

/** Every text in a request, its tools' descriptions included. */
export function allTextOf(value: unknown): string {
  if (typeof value === 'string') return value;
  return typeof value === 'object' && value ? Object.values(value).map(allTextOf).join('\n') : '';
}

/** In a probe with a step and no marks, the lines stand in: those of all files but the ones it reads. */
export function marksOf(probe: Probe): string[] {
  const files = textFiles(probe);
  const marks = files.flatMap(([, text]) => text.match(MARK) ?? []);
  const events = eventsOf({ ...probe, cwd: `/${probe.cwd ?? ''}` });
  if (marks.length > 0 || events.length === 0) return [...new Set(marks)];
  const lines = files
    .filter(([name]) => !events.some((event) => 'read' in event && event.read === `/${name}`))
    .flatMap(([, text]) => text.split('\n').map((line) => line.trim()));
  return [...new Set(lines.filter((line) => line.length >= SHORTEST_LINE))];
}

/** The stretches between placeholders, each of which the harness must have sent byte for byte. */
export function piecesOf(channels: Texts): string[] {
  return ['later', 'subagents']
    .flatMap((name) => (channels[name] ?? '').split(PLACEHOLDER))
    .flatMap((text) => text.split(BOUNDARY))
    .map((piece) =>
      piece
        .trim()
        .slice(0, LONGEST_PIECE)
        .replace(/[\ud800-\udbff]$/, ''),
    )
    .filter(Boolean);
}

/** Where one message or entry ends and the next may come in another order, or after the vendor's. */
const BOUNDARY =
  /\n(?=- |\n<system_reminder>|<system-reminder>|Contents of |Base directory for|The following skills|<skill|<attachment |<activated_skill|--- Newly|\[Subdirectory |\S+: \{\n)|(?<=<\/system-reminder>|--- End Project Context ---)\n/;

export function laterDifferences(probe: Probe, request: Request, channels: Texts): string[] {
  const [real, ours] = [allTextOf(request), allTextOf(channels)];
  return [
    ...marksOf(probe)
      .filter((mark) => real.includes(mark) !== ours.includes(mark))
      .map((mark) => `only ${real.includes(mark) ? 'the harness' : 'render'} sends ${mark}`),
    ...piecesOf(channels)
      .filter((piece) => !real.includes(piece))
      .map((piece) => `the harness lacks ${JSON.stringify(piece)}`),
  ];
}

/** What a case keeps: the marks that were sent or not, and those pieces of render that the request holds. */
export function laterChecks(
  probe: Probe,
  request: Request,
  channels: Texts,
): { contains: string[]; lacks: string[] } {
  const real = allTextOf(request);
  const marks = marksOf(probe);
  return {
    contains: [...marks, ...piecesOf(channels)].filter((piece) => real.includes(piece)),
    lacks: marks.filter((mark) => !real.includes(mark)),
  };
}
