import { posix } from 'node:path';
import type { Content } from '../probe';
import type { Dice } from './dice';
import { SKILL_NAMES, type Draft, type Places } from './draft';
import { saved } from './text';

/** In these, `%` is a sentence that names the skill's file. */
const DESCRIPTIONS = [
  'description: >\n  %\n  And currents.',
  'description: |\n  %\n\n  - Also currents.',
  'description: >-\n  %\n\n    Indented.',
  'description: %\n  And currents.',
  'description:\n  %',
  'description: "% \\"High\\":  a & <b>\\n\\tnext"',
  "description: '% It''s high.'",
  'description: 查询潮汐时使用：% 🌊',
  'description: % Note: high and low.',
  'description: % See bug #12.',
  'description: [beta] %',
  'description: `tide` %',
  'description: "Quoted" %',
  'description: *star %',
  'description: {a: 1}',
  'description:\n  - %\n  - Other.',
  'description:\t%',
  'description：%',
  'description:%',
  'Description: %',
  'description: % --- more',
  'description: %\ndescription: The second.',
  'description: "  %  "',
  ...['', '""', '" "', '42', 'true', 'null', '2024-01-02'].map((value) => `description: ${value}`),
  '# no description',
];
const EXTRAS = [
  ...['true', 'false', 'yes', '"true"', '1', 'off', 'maybe'].map(
    (value) => `disable-model-invocation: ${value}`,
  ),
  'user-invocable: false',
  'disableModelInvocation: true',
  'when_to_use: When the sea moves.',
  'paths: "src/**"',
  'license: MIT\nallowed-tools: Read Grep',
  'metadata:\n  short-description: Short.\n  version: 1.0',
  'metadata: text',
  'argument-hint: [file] [line]',
  'tags:\n\t- tab',
  '# a comment\n',
];
const ODD_NAMES = ['Upper-Case', 'under_score', 'with space', 'a--b', '潮汐', '2048', 'a:b', '""'];
const FRAMES = [
  '\n---\n%\n---\nSteps.\n',
  '--- \n%\n--- \nSteps.\n',
  '---\n%\n---',
  '---\n%\nSteps.\n',
  '---\n%\n...\nSteps.\n',
  '---\n%\n----\nSteps.\n',
  '---\n\n%\n\n---\n\n# Title\n\nSteps.\n',
  '# Title\n\n%\n',
  '',
];
const LIMITS = [500, 1024, 1536];

function description(dice: Dice, path: string): string {
  const sentence = `Use when testing ${path}.`;
  if (dice.chance(50)) return `description: ${sentence}`;
  if (dice.chance(78)) return dice.pick(DESCRIPTIONS).replace('%', sentence);
  const filler = dice.pick(['more words ', '潮', 'a&b ', '🌊']).repeat(1600);
  const characters = [...`${sentence} ${filler}`].slice(0, dice.pick(LIMITS) + dice.between(-2, 3));
  return `description: ${characters.join('')}`;
}

function skillText(dice: Dice, path: string, name: string, mayClash: boolean): Content {
  const others = mayClash ? [...ODD_NAMES, ...SKILL_NAMES] : ODD_NAMES.map((odd) => odd + name);
  const given = dice.chance(80) ? name : dice.pick([...others, name.padEnd(65, 'x'), `"${name}"`]);
  const fields = [
    ...(dice.chance(94) ? [`name: ${given}`] : []),
    description(dice, path),
    ...(dice.chance(30) ? [dice.pick(EXTRAS)] : []),
  ];
  if (dice.chance(15)) fields.reverse();
  const frame = dice.chance(85) ? '---\n%\n---\nSteps.\n' : dice.pick(FRAMES);
  return saved(dice, frame.replace('%', fields.join('\n')));
}

function addSkill(
  { dice, files, repo }: Draft,
  root: string,
  name: string,
  mayClash: boolean,
): void {
  const odd = ['%.md', 'group/%/SKILL.md', 'a/b/%/SKILL.md', '.%/SKILL.md', '%/skill.md'];
  const shape = dice.chance(82) ? '%/SKILL.md' : dice.pick(odd);
  const path = `${root}/${shape.replace('%', name)}`;
  const folder = `${root}/${name}`;
  if (Object.keys(files).some((taken) => `${taken}/`.startsWith(`${folder}/`))) return;
  const text = skillText(dice, path, name, mayClash);
  if (dice.chance(88)) {
    files[path] = text;
    return;
  }
  const store = `${dice.pick([`${repo}/docs`, 'store'])}/${Object.keys(files).length}-${name}`;
  files[`${store}/SKILL.md`] = text;
  const [link, target] = dice.pick([
    [folder, store],
    [`${folder}/SKILL.md`, `${store}/SKILL.md`],
    [folder, dice.pick([store, 'nowhere'])],
  ] as const);
  files[link] = { symlink: posix.relative(posix.dirname(link), target) };
}

/** Enough long descriptions to pass a catalog's budget. */
function addCrowd({ dice, files }: Draft, root: string): void {
  const count = dice.between(22, 45);
  for (let index = 0; index < count; index++) {
    const words = 'many words '.repeat(dice.between(40, 120)).trim();
    const text = `---\nname: crowd-${index}\ndescription: Use for ${words}.\n---\nSteps.\n`;
    files[`${root}/crowd-${index}/SKILL.md`] = text;
  }
}

export function addSkills(draft: Draft, places: Places): void {
  const { dice, repo, above, chain, cwd } = draft;
  const inFolder = (folder: string): string[] => places.skillRoots.map((r) => `${folder}/${r}`);
  const likely = [...inFolder(repo), ...inFolder(cwd), ...places.homeSkillRoots];
  const stray = [
    ...[...above, `${repo}/other`, ...chain].flatMap(inFolder),
    `${repo}/.claude/skills`,
  ];
  const mayClash = !places.uniqueSkillNames;
  const count = dice.chance(10) ? 0 : dice.between(2, 10);
  for (let index = 0; index < count; index++) {
    const root = posix.normalize(dice.pick(dice.chance(80) ? likely : stray));
    const name = dice.pick(SKILL_NAMES);
    addSkill(draft, root, mayClash || index === 0 ? name : `${name}-n${index}`, mayClash);
  }
  if (dice.chance(6)) addCrowd(draft, `${cwd}/${places.skillRoots[0]}`);
}
