// Input whose cost must grow no faster than its size.
import fs from 'node:fs';
import path from 'node:path';
import { writeCreating } from '../record/probe';
import { CLI, ratioRow, runOnce, type Bench, type Row } from './measure';
import {
  addOtherFiles,
  gatheredSkills,
  generatedSkills,
  makeProject,
  renamedCopies,
  skillText,
} from './workspaces';

interface Axis {
  readonly what: string;
  readonly args: readonly string[];
  /** `scale` is 1 or 10. */
  make(folder: string, scale: number, bench: Bench): void;
  /** For the larger run. */
  readonly megabytes?: number;
}

function monorepo(folder: string, count: number, hasOwnSkills: boolean): void {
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
}

const AXES: readonly Axis[] = [
  {
    what: '10,000 skills',
    args: ['check'],
    megabytes: 600,
    make: (folder, scale, { skills }) =>
      makeProject(
        folder,
        skills
          ? renamedCopies(gatheredSkills(skills), 1000 * scale)
          : generatedSkills(1000 * scale),
      ),
  },
  {
    what: '500 packages with a skill each, and 500 root skills',
    args: ['check'],
    make: (folder, scale) => monorepo(folder, 50 * scale, true),
  },
  {
    what: '500 packages and 500 root skills',
    args: ['why', '--all'],
    make: (folder, scale) => monorepo(folder, 50 * scale, false),
  },
  {
    what: '500 scoped rules that match nothing, and 50,000 files',
    args: ['check'],
    make(folder, scale) {
      addOtherFiles(makeProject(folder, []), 10_000 * scale);
      for (let index = 0; index < 50 * scale; index++) {
        writeCreating(
          path.join(folder, `.claude/rules/r${index}.md`),
          `---\npaths: ["**/gone${index}/*.js"]\n---\nBe brief.\n`,
        );
      }
    },
  },
  {
    what: 'a .gitignore of 5,000 lines, and 10,000 folders',
    args: ['check'],
    make(folder, scale) {
      addOtherFiles(makeProject(folder, generatedSkills(1)), 40_000 * scale, 0);
      const lines = Array.from({ length: 500 * scale }, (_, index) =>
        index % 2 ? `*.x${index}\n` : `out${index}/\n`,
      );
      fs.writeFileSync(path.join(folder, '.gitignore'), lines.join(''));
    },
  },
  {
    what: '10,000 duplicate keys in frontmatter',
    args: ['check'],
    make: (folder, scale) =>
      makeProject(folder, [['a', `---\nname: a\n${'description: a\n'.repeat(1000 * scale)}---\n`]]),
  },
];

export function growth(bench: Bench): Row[] {
  return AXES.flatMap(({ what, args, make, megabytes: most }, index) => {
    const runAt = (scale: number): ReturnType<typeof runOnce> => {
      const cwd = bench.folder(`growth-${index}-${scale}`);
      make(cwd, scale, bench);
      const run = runOnce(bench, { cwd, args: [CLI, ...args] });
      if (run.status !== 0 && run.status !== 1) throw new Error(`${what}: ${run.status}`);
      return run;
    };
    const [small, { time, megabytes }] = [runAt(1), runAt(10)];
    const row = ratioRow(`\`${args.join(' ')}\` of ${what}, against a tenth`, time, small.time, 10);
    if (!most) return row;
    return [
      row,
      {
        what: 'its memory',
        measured: `${megabytes} MB`,
        target: `at most ${most} MB`,
        holds: megabytes <= most,
      },
    ];
  });
}
