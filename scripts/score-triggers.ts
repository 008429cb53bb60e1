// Scores the trigger reader on a JSONL file of { description, label }, where a label is
// first, late, none or unread. With --misses it also prints each description that it got wrong.
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { findTrigger } from '../server/src/syntax/triggers';

interface Row {
  description: string;
  label: string;
  found: string;
}

function readRows(path: string): Row[] {
  return readFileSync(path, 'utf8')
    .split('\n')
    .filter((line) => line.trim() !== '')
    .map((line) => {
      const { description, label } = JSON.parse(line) as Omit<Row, 'found'>;
      return { description, label, found: findTrigger(description).kind };
    });
}

function languageOf({ description, label }: Row): string {
  if (label === 'unread') return 'other';
  const han = description.match(/\p{Script=Han}/gu)?.length ?? 0;
  return han * 10 > description.length ? 'Chinese' : 'English';
}

function share(rows: Row[], isRight: (row: Row) => boolean): string {
  if (rows.length === 0) return '-';
  const right = rows.filter(isRight).length;
  return `${right}/${rows.length} (${((100 * right) / rows.length).toFixed(1)}%)`;
}

function score(rows: Row[]): Record<string, string> {
  const agrees = (row: Row): boolean => row.found === row.label;
  const precision = (kind: string): string =>
    share(
      rows.filter((row) => row.found === kind),
      agrees,
    );
  return {
    'first or not': share(rows, (row) => (row.found === 'first') === (row.label === 'first')),
    'exact kind': share(rows, agrees),
    '"late" is true': precision('late'),
    '"none" is true': precision('none'),
  };
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { misses: { type: 'boolean' } },
});
const [path] = positionals;
if (path === undefined) {
  console.error('Usage: tsx scripts/score-triggers.ts <labelled.jsonl> [--misses]');
  process.exit(2);
}

const rows = readRows(path);
const table: Record<string, Record<string, string>> = {};
for (const language of new Set(rows.map(languageOf))) {
  table[language] = score(rows.filter((row) => languageOf(row) === language));
}
console.table({ ...table, all: score(rows) });
if (values.misses) {
  for (const { description, label, found } of rows) {
    if (found !== label) console.log(`${label}, read as ${found}: ${JSON.stringify(description)}`);
  }
}
