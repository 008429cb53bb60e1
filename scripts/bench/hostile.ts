// Input past the limits and lines built to make a pattern backtrack, under a cap on memory and time.
import path from 'node:path';
import { HARNESSES } from '../../server/src/harnesses';
import { writeCreating } from '../record/probe';
import { CLI, ms, runOnce, type Bench, type Row } from './measure';
import { makeProject } from './workspaces';

const HEAP_MEGABYTES = 256;
const TIME_LIMIT = 10_000;
const SKILL = '.agents/skills/a/SKILL.md';
const PIECES = [
  '<<',
  '[',
  '@',
  ' ',
  '{{',
  '<!--',
  '`',
  '](',
  '@a ',
  '<<a>> ',
  '>',
  '- ',
  '\\',
  '\u202e a',
];

type Entries = Record<string, string>;

const withFields = (fields: string): string => `---\n${fields}\n---\n`;
const series = (count: number, entry: (index: number) => [string, string]): Entries =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => entry(index)));
const ALIASES = Array.from(
  { length: 30 },
  (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`,
);

const PAST_LIMITS: Record<string, () => Entries> = {
  'a 64 MB file': () => ({ 'AGENTS.md': 'x'.repeat(64 * 2 ** 20) }),
  'deep YAML': () => ({ [SKILL]: withFields(`a: ${'['.repeat(200_000)}`) }),
  'long YAML': () => ({ [SKILL]: withFields(`a: ${'x'.repeat(2 ** 20)}`) }),
  'YAML aliases': () => ({ [SKILL]: withFields(['a0: &a0 x', ...ALIASES].join('\n')) }),
  'deep JSON': () => ({ '.claude/settings.json': '['.repeat(200_000) }),
  'deep includes': () => ({
    'a.system.md': withFields('include: [0.md]'),
    ...series(200, (n) => [`${n}.md`, withFields(`include: [${n + 1}.md]`)]),
  }),
  'many includes': () => ({
    'a.system.md': withFields('include: [parts/*.md]'),
    ...series(3000, (n) => [`parts/${n}.md`, 'Text.']),
  }),
  'expanding variables': () => ({
    'a.system.md': withFields(`variables: {a: ${'x'.repeat(100_000)}}`) + '<<a>>'.repeat(50_000),
  }),
  'expanding imports': () => ({
    'GEMINI.md': '@a0.md '.repeat(200),
    ...series(5, (n) => [`a${n}.md`, `@a${n + 1}.md `.repeat(200)]),
  }),
  'many files': () => series(51_000, (n) => [`p${n % 100}/${n}.system.md`, '']),
};

function longLines(piece: string): Entries {
  const line = `a${piece.repeat(2 ** 20 / Buffer.byteLength(piece) - 2)}a`;
  const names = ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md', 'SOUL.md', 'a.system.md'];
  return {
    ...Object.fromEntries(names.map((name) => [name, line])),
    'agent.json': '{}',
    [SKILL]: withFields('name: a\ndescription: Use for tides.') + line,
    '.claude/skills/b/SKILL.md': withFields(`name: b\ndescription: ${line.slice(0, 150_000)}`),
  };
}

function rowOf(bench: Bench, what: string, inputs: [string, () => Entries][], rule = ''): Row {
  const runs = inputs.map(([name, entries], index) => {
    const cwd = makeProject(bench.folder(`hostile-${rule.length}-${index}`), []);
    for (const [file, text] of Object.entries(entries())) writeCreating(path.join(cwd, file), text);
    const everyHarness = HARNESSES.flatMap(({ id }) => ['--harness', id]);
    const args = [
      `--max-old-space-size=${HEAP_MEGABYTES}`,
      CLI,
      'check',
      '--json',
      ...everyHarness,
    ];
    const { stdout, time } = runOnce(bench, { cwd, args }, TIME_LIMIT);
    const isAnswered = stdout.includes('"summary"') && !stdout.includes('Preamble failed');
    return { name, time, holds: isAnswered && stdout.includes(rule) };
  });
  const [slowest] = runs.toSorted((a, b) => b.time - a.time);
  const failed = runs.filter(({ holds }) => !holds).map(({ name }) => `; failed: ${name}`);
  return {
    what: `${runs.length} ${what}, all harnesses`,
    measured: `slowest ${ms(slowest?.time ?? NaN)} (${slowest?.name})${failed.join('')}`,
    target: `${rule ? `\`${rule}\`` : 'an answer'} in ${TIME_LIMIT / 1000} s and a ${HEAP_MEGABYTES} MB heap`,
    holds: failed.length === 0,
  };
}

export function hostileInput(bench: Bench): Row[] {
  const lines = PIECES.map((piece): [string, () => Entries] => [
    JSON.stringify(piece),
    () => longLines(piece),
  ]);
  return [
    rowOf(bench, 'inputs past a limit', Object.entries(PAST_LIMITS), 'file/limit'),
    rowOf(bench, 'kinds of 1 MB line, in 7 files at once', lines),
  ];
}
