const FILLER = 'Filler.';

const SCHEMA_KEYS = new Set(['parameters', 'input_schema', 'schema', 'format']);
const LONGEST_LABEL_WORDS = 3;
const TAG = /^ *<\/?[\w -]+(?: \w+="[^"]*")*>(?:[^\s<]*<\/\w+>)?$/;

/** What may stay. All other text is taken for the vendor's. */
export interface Keep {
  /** The user's own texts, and the mock's. */
  own: string[];
  /** Matches the start of a line that is wire format. */
  framing: RegExp;
  /** Skills that come with the harness: their entries keep name and place. */
  shipped: string[];
}

function scrubLine(line: string, { own, framing, shipped }: Keep): string {
  if (line.trim() === '' || TAG.test(line)) return line;
  if (own.some((text) => `\n${text}\n`.includes(`\n${line}\n`))) return line;
  const entry = /^(- `?([\w-]+)`?: )(.*?)( ?\(file: \S+\))?$/.exec(line);
  if (entry && shipped.includes(entry[2] ?? '')) {
    return entry[3] ? `${entry[1]}${FILLER}${entry[4] ?? ''}` : line;
  }
  const frame = framing.exec(line)?.[0];
  if (frame === undefined) return FILLER;
  return frame === line ? line : `${frame} ${FILLER}`;
}

function scrubText(text: string, keep: Keep): string {
  if (!text.includes('\n') && text.split(' ').length <= LONGEST_LABEL_WORDS) return text;
  if (text.startsWith('{"')) {
    try {
      return JSON.stringify(scrub(JSON.parse(text), keep));
    } catch {
      // Text that only starts like JSON.
    }
  }
  const lines = text.split('\n').map((line) => scrubLine(line, keep));
  // A paragraph, or a description of several lines, needs only one filler.
  return lines.filter((line, at) => line !== FILLER || !lines[at - 1]?.endsWith(FILLER)).join('\n');
}

/** A log record with the same structure, less vendor prose and tool schemas. */
export function scrub(value: unknown, keep: Keep): unknown {
  if (typeof value === 'string') return scrubText(value, keep);
  if (Array.isArray(value)) return value.map((item) => scrub(item, keep));
  if (typeof value !== 'object' || value === null) return value;
  const fields = Object.entries(value).map(([key, field]) => {
    const isSchema = 'name' in value && SCHEMA_KEYS.has(key) && typeof field === 'object';
    return [key, isSchema ? { type: 'object' } : scrub(field, keep)];
  });
  return Object.fromEntries(fields);
}

export function scrubRecords(jsonLines: string, keep: Keep): string {
  const scrubbed = (line: string): string => line && JSON.stringify(scrub(JSON.parse(line), keep));
  return jsonLines.split('\n').map(scrubbed).join('\n');
}
