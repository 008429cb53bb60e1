// The folders that the benchmark measures on, made in a scratch folder.
import fs from 'node:fs';
import path from 'node:path';
import { writeCreating } from '../record/probe';

const BODY = `## Steps\n\n${'Read the table for the port, and give `high` and `low` water.\n'.repeat(60)}`;

/** 64 KiB. */
export const LONG_INSTRUCTIONS = `${'Run the tests before each commit.'.padEnd(63)}\n`.repeat(1024);

export function skillText(name: string, description = 'Use when asked for tide times.'): string {
  return `---\nname: ${name}\ndescription: ${description}\n---\n${BODY}`;
}

export function generatedSkills(count: number): [name: string, text: string][] {
  return Array.from({ length: count }, (_, index) => {
    const [name, what] = [`port-${index}`, `Reads the tide tables of port ${index}.`];
    const when = 'Use when asked for tide times, slack water or the next spring tide there.';
    return [name, skillText(name, index % 3 === 0 ? `${what} ${when}` : `${when} ${what}`)];
  });
}

/** Every SKILL.md below a folder, each under a name of its own. */
export function gatheredSkills(folder: string): [name: string, text: string][] {
  const taken = new Set<string>();
  const found = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  return found
    .filter((file) => path.basename(file) === 'SKILL.md')
    .map((file, index) => {
      const own = path.basename(path.dirname(file));
      const name = taken.has(own) ? `${own}-${index}` : own;
      taken.add(name);
      return [name, fs.readFileSync(path.join(folder, file), 'utf8')];
    });
}

/** As many as are asked for, each with a name of its own. */
export function renamedCopies(
  skills: readonly [string, string][],
  count: number,
): [name: string, text: string][] {
  const rounds = Array.from({ length: Math.ceil(count / skills.length) }, (_, round) =>
    skills.map(([folder, text]): [string, string] => {
      const name = `${folder}-r${round}`;
      return [name, text.replace(/^name:.*$/m, () => `name: ${name}`)];
    }),
  );
  return rounds.flat().slice(0, count);
}

export function makeProject(
  folder: string,
  skills: readonly [string, string][],
  root = '.agents/skills',
): string {
  fs.mkdirSync(path.join(folder, '.git'), { recursive: true });
  for (const [name, text] of skills) writeCreating(path.join(folder, root, name, 'SKILL.md'), text);
  return folder;
}

/** Half in `node_modules` and half in `src`, twenty to a folder. */
export function addOtherFiles(project: string, count: number, perFolder = 20): void {
  for (let index = 0; index < count / 20; index++) {
    const top = index % 2 === 0 ? 'node_modules' : 'src';
    const folder = path.join(project, top, `p${Math.floor(index / 100)}`, `m${index}`);
    fs.mkdirSync(folder, { recursive: true });
    for (let file = 0; file < perFolder; file++)
      fs.writeFileSync(path.join(folder, `f${file}.js`), '');
  }
}
