// A monorepo, and input whose cost must grow no faster than its size.
import fs from 'node:fs';
import path from 'node:path';
import { writeCreating } from '../record/probe';
import { CLI, ms, runOnce, sideBySide, times, type Bench, type Row } from './measure';
import { addOtherFiles, generatedSkills, makeProject, skillText } from './workspaces';

const STALE_RULES = [
  'reference/path',
  'reference/script',
  'reference/name',
  'reference/machine',
  'instructions/repeated',
  'instructions/drifted',
  'file/link-as-text',
];

export function monorepo(folder: string, count: number, hasOwnSkills = true): string {
  makeProject(folder, generatedSkills(count));
  for (let index = 0; index < count; index++) {
    const write = (name: string, text: string): void =>
      writeCreating(path.join(folder, 'packages', `p${index}`, name), text);
    write(
      'AGENTS.md',
      `Package ${index} starts in \`src/main.ts\`. Run \`npm run check\`, then \`/port-${index}\`.\n`,
    );
    write('src/main.ts', '');
    write('package.json', '{"scripts": {"check": "tsc"}}');
    if (hasOwnSkills)
      write(
        `.agents/skills/own-${index}/SKILL.md`,
        skillText(`own-${index}`, `Use when changing package ${index}.`),
      );
  }
  return folder;
}

export function growth(bench: Bench): Row[] {
  const run = (cwd: string, ...args: string[]): ReturnType<typeof runOnce> =>
    runOnce(bench, { cwd, args: [CLI, ...args] });
  const linear = (what: string, [few = '', many = '']: string[], ...args: string[]): Row => {
    const [small, large] = [run(few, ...args), run(many, ...args)];
    const measured = `${ms(large.time)} against ${ms(small.time)}; ${large.megabytes} MB`;
    return { what, measured, target: 'at most 11×', holds: large.time <= 11 * small.time };
  };
  const sizes = (hasOwnSkills: boolean): string[] =>
    [50, 500].map((count) =>
      monorepo(bench.folder(`mono-${count}-${hasOwnSkills}`), count, hasOwnSkills),
    );
  const [full, bare] = [sizes(true), sizes(false)];
  const [large = '', quiet] = [full[1], monorepo(bench.folder('mono-quiet'), 500)];
  fs.writeFileSync(
    path.join(quiet, 'preamble.yaml'),
    JSON.stringify({ rules: Object.fromEntries(STALE_RULES.map((id) => [id, 'off'])) }),
  );
  const [on = NaN, off = NaN] = sideBySide(
    bench,
    [large, quiet].map((cwd) => ({ cwd, args: [CLI, 'check'] })),
    3,
  );
  const ignoring = makeProject(bench.folder('ignoring'), generatedSkills(1));
  addOtherFiles(ignoring, 400_000, 0);
  fs.writeFileSync(
    path.join(ignoring, '.gitignore'),
    Array.from({ length: 5000 }, (_, index) =>
      index % 2 ? `*.x${index}\n` : `out${index}/\n`,
    ).join(''),
  );
  const repeating = makeProject(bench.folder('repeating'), [
    ['a', `---\nname: a\n${'description: a\n'.repeat(10_000)}---\n`],
  ]);
  const within = (what: string, limit: number, { time }: { time: number }): Row => ({
    what,
    measured: ms(time),
    target: `under ${limit / 1000} s`,
    holds: time < limit,
  });
  return [
    linear(
      '`check` of 500 packages with a skill each and 500 root skills, against 50',
      full,
      'check',
    ),
    within('`check` of one file there', 2000, run(large, 'check', 'packages/p7/AGENTS.md')),
    {
      what: 'what the rules on stale references add there',
      measured: `${ms(on)} against ${ms(off)}, ${times(on, off)}`,
      target: 'at most 1.2×',
      holds: on <= 1.2 * off,
    },
    linear("`why --all` without the packages' skills, 500 against 50", bare, 'why', '--all'),
    within('a .gitignore of 5,000 lines, and 10,000 folders', 5000, run(ignoring, 'check')),
    within('10,000 duplicate keys in frontmatter', 5000, run(repeating, 'check')),
  ];
}
