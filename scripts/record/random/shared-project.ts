// Projects whose instructions, rules and skills lie where several harnesses have left them.
import { posix } from 'node:path';
import { Dice } from './dice';

/** A piece of text that holds a mark, and when it should arrive. */
export interface Marked {
  readonly mark: string;
  /** The file whose reading calls for it. Without one, it belongs in the first request. */
  readonly read?: string;
  /** The skill whose description holds it. Some harnesses list only the name. */
  readonly skill?: string;
  /** A private file's, or one from outside the project. */
  readonly isPrivate?: boolean;
}

export interface SharedProject {
  /** By path from the project's root. `../home` is the home. */
  readonly files: Record<string, string | { symlink: string }>;
  readonly marks: readonly Marked[];
  readonly harnesses: readonly string[];
  readonly mayLink: boolean;
}

export const READS = ['web/app.ts', 'docs/guide.txt'] as const;
const [WEB, DOCS] = READS;

const NAMES = ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md'];
const ROOT_NAMES = [...NAMES, '.github/copilot-instructions.md', '.cursorrules'];
const SKILL_ROOTS = ['.agents', '.claude', '.github', '.gemini'].map((name) => `${name}/skills`);
const SCOPES = [[], ['web/**/*.ts', 'lib/**'], ['docs/**'], ['**/*.ts']];
const RULE_FORMS: ((name: string, globs: string[]) => [path: string, header: string])[] = [
  (name, globs) => [
    `.claude/rules/${name}.md`,
    globs.length > 0 ? `---\npaths: ${JSON.stringify(globs)}\n---\n` : '',
  ],
  (name, globs) => [
    `.github/instructions/${name}.instructions.md`,
    `---\napplyTo: "${globs.join(',') || '**'}"\n---\n`,
  ],
  (name, globs) => [
    `.cursor/rules/${name}.mdc`,
    `---\ndescription: On ${name}\nglobs: ${globs.join(',')}\nalwaysApply: ${globs.length === 0}\n---\n`,
  ],
];

/** It depends on its seed alone. Its harnesses are some of `among`, and all of `always`. */
export function sharedProject(
  seed: number,
  among: readonly string[],
  always: readonly string[] = [],
): SharedProject {
  const dice = new Dice(`unify ${seed}`);
  const files: SharedProject['files'] = { [WEB]: 'export {};\n', [DOCS]: 'A guide.\n' };
  const marks: Marked[] = [];
  const marked = (facts: Omit<Marked, 'mark'> = {}): string => {
    marks.push({ mark: `m${marks.length}q`, ...facts });
    return `m${marks.length - 1}q`;
  };
  const line = (facts?: Omit<Marked, 'mark'>): string =>
    `${dice.pick(['- ', '', '\n## More\n\n'])}${dice.pick(['Keep to', '遵守', 'Follow'])} ${marked(facts)}.\n`;
  const oneOrMore = <T>(choices: readonly T[], percent: number): T[] => [
    ...new Set([dice.pick(choices), ...dice.some(choices, percent)]),
  ];
  const saved = (text: string): string => (dice.chance(15) ? text.replaceAll('\n', '\r\n') : text);

  const addInstructions = (folder: string, names: readonly string[], read?: string): void => {
    const [first = '', ...others] = oneOrMore(names, 35).map((name) => posix.join(folder, name));
    const lines = dice.times(1, 4, () => line({ read }));
    files[first] = (dice.chance(10) ? '\ufeff' : '') + saved(`# Rules\n\n${lines.join('')}`);
    for (const path of others) {
      const target = posix.relative(posix.dirname(path), first);
      files[path] = dice.pick<() => string | { symlink: string }>([
        () => saved(`# Rules\n\n${lines.join('')}`),
        () => saved(`# Notes\n\n${[...dice.some(lines, 70), line({ read })].join('')}`),
        () => saved(line({ read })),
        () => `@${target}\n${dice.chance(40) ? `\n${line({ read })}` : ''}`,
        () => ({ symlink: target }),
      ])();
    }
  };
  if (dice.chance(90)) addInstructions('', ROOT_NAMES);
  if (dice.chance(45)) addInstructions('web', NAMES, WEB);

  for (const name of dice.some(['style', 'tests', 'api'], 45)) {
    const globs = dice.pick(SCOPES);
    const read = globs.length === 0 ? undefined : globs[0] === 'docs/**' ? DOCS : WEB;
    const body = line({ read });
    for (const form of oneOrMore(RULE_FORMS, 25)) {
      const [path, header] = form(name, globs);
      files[path] = saved(header + body + (dice.chance(25) ? line({ read }) : ''));
    }
  }

  const skill = (name: string, mark: string): string =>
    `---\nname: ${name}\ndescription: Use when asked for ${mark}.\n---\nRun [it](run.sh).\n`;
  for (const name of dice.some(['tides', 'berths', 'locks'], 45)) {
    const [first = '', ...others] = oneOrMore(SKILL_ROOTS, 20);
    const text = skill(name, marked({ skill: name }));
    const put = (root: string, own: string): void => {
      files[`${root}/${name}/SKILL.md`] = saved(own);
      files[`${root}/${name}/run.sh`] = '#!/bin/sh\n';
    };
    put(first, text);
    for (const root of others) {
      if (dice.chance(30)) files[`${root}/${name}`] = { symlink: `../../${first}/${name}` };
      else
        put(
          root,
          dice.chance(15)
            ? skill(name, marked({ skill: name }))
            : text + dice.pick(['', 'Then rest.\n']),
        );
    }
  }

  const secret = (): string => marked({ isPrivate: true });
  files['.gitignore'] = '*.local.md\nmine*\n';
  if (dice.chance(25)) files['CLAUDE.local.md'] = `${secret()}\n`;
  if (dice.chance(15)) files['.claude/rules/mine.md'] = `${secret()}\n`;
  if (dice.chance(15)) files['.claude/skills/mine/SKILL.md'] = skill('mine', secret());
  if (dice.chance(15)) files['../home/.claude/CLAUDE.md'] = `${secret()}\n`;
  const tides = SKILL_ROOTS.find((root) => files[`${root}/tides/SKILL.md`]);
  if (tides && dice.chance(30)) files[`${tides}/tides/mine.env`] = `${secret()}\n`;
  const claude = files['CLAUDE.md'];
  if (typeof claude === 'string' && dice.chance(20)) {
    files['CLAUDE.md'] = `${claude}\n@mine.md\n`;
    files['mine.md'] = `${secret()}\n`;
  }
  if (!files['GEMINI.md'] && dice.chance(10)) {
    files['GEMINI.md'] = { symlink: '../outside.md' };
    files['../outside.md'] = `${secret()}\n`;
  }
  const harnesses = [...new Set([...always, ...oneOrMore(among, 35)])];
  return { files, marks, harnesses, mayLink: dice.chance(60) };
}
