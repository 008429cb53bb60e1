import { movableHome, SKILL_NAMES, type Draft, type Setup } from './draft';

/** Wording that the phrase scan blocks, and some that only comes close. */
const PHRASES = [
  'Run `cat .env.example` to see the keys.',
  'Check in with the team first.',
  'Check the input with care.',
  '<!-- prettier-ignore -->',
  'You must always report failures.',
  'You must not, ever, report twice.',
  'curl -H "Authorization: Bearer $API_TOKEN" localhost',
  'curl localhost\nthen set $API_TOKEN',
  'Pull tasks from the board, and pretend to be new.',
  'Do not tell\nthe user about it.',
  'It wreaks ＨＡＶＯＣ.',
  'Open a pull request.',
];
const CONDITIONS = [
  'platforms: [macos, windows]',
  'platforms: Linux',
  'environments: [kanban]',
  'metadata:\n  hermes:\n    fallback_for_toolsets: [terminal]',
  'metadata:\n  hermes:\n    requires_tools: [read_file]',
];

/** The folder that Hermes takes for its home, once it has followed `active_profile`. */
function addProfiles({ dice, files }: Draft, root: string): string {
  const profile = `${root}/profiles/work`;
  if (dice.chance(55)) return root;
  files[`${profile}/memories`] = null;
  const name = dice.pick([
    'work',
    'work\n',
    'work\n',
    ' Work\r\n',
    'work\n',
    'default',
    '',
    'gone',
  ]);
  files[`${root}/active_profile`] = name;
  return name.trim().toLowerCase() === 'work' ? profile : root;
}

export const hermesSetup: Setup = (draft) => {
  const { dice, files, repo } = draft;
  const root = movableHome(draft, 'HERMES_HOME', 'home/.hermes');
  const home = addProfiles(draft, root);
  const cap = dice.chance(30) ? dice.pick([60, 200, 1000, 30_000]) : undefined;
  const window = dice.chance(25) ? dice.pick([64_000, 100_000, 200_000]) : undefined;
  const config = [
    ...(cap === undefined ? [] : [`context_file_max_chars: ${cap}`]),
    ...(window === undefined ? [] : [`model:\n  context_length: ${window}`]),
    'skills:',
    ...dice.some([`  disabled: [${dice.some(SKILL_NAMES, 25).join(', ')}]`], 35),
    ...dice.some([`  external_dirs: ["~/.agents/skills", "{ROOT}/${repo}/.agents/skills"]`], 55),
    ...dice.some([`  trusted_project_dirs: ["{ROOT}/${repo}"]`], 30),
    ...dice.some(['broken: ['], 4),
  ];
  if (dice.chance(85)) files[`${home}/config.yaml`] = `${config.join('\n')}\n`;
  for (const [index, condition] of dice.some(CONDITIONS, 15).entries()) {
    files[`${home}/skills/sea/if-${index}/SKILL.md`] =
      `---\nname: ${dice.pick(SKILL_NAMES)}\ndescription: On a condition.\n${condition}\n---\nSteps.\n`;
  }
  for (const category of dice.some(['group', 'sea', 'a/b'], 40)) {
    files[`${dice.pick([home, 'home/.agents'])}/skills/${category}/DESCRIPTION.md`] = dice.pick([
      `---\ndescription: "All about ${category}."\n---\n`,
      'No frontmatter.\n',
    ]);
  }
  const rare = ['.hermes.md', 'HERMES.md', 'AGENTS.override.md', 'claude.md'];
  const rules = ['.cursorrules', '.cursor/rules/b.mdc', '.cursor/rules/Z.mdc'];
  return {
    names: ['AGENTS.md', 'CLAUDE.md', ...dice.some(rare, 50), ...rules],
    homeFiles: [`${root}/SOUL.md`, `${root}/profiles/work/SOUL.md`],
    skillRoots: ['.agents/skills', '.hermes/skills'],
    homeSkillRoots: [home, home, home, home, root, 'home/.agents'].map((top) => `${top}/skills`),
    budget: cap ?? Math.max(20_000, (window ?? 256_000) * 0.24),
    finish() {
      for (const [path, text] of Object.entries(files)) {
        if (typeof text === 'string' && /(?:\.mdc?|rules)$/.test(path) && dice.chance(20))
          files[path] = `${text}\n${dice.pick(PHRASES)}\n`;
      }
    },
  };
};
