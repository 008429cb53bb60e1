import { movableHome, SKILL_NAMES, type Draft, type Setup } from './draft';

/** Writes a JSON config with some of the settings, in some of the places. */
function scatter({ dice, files }: Draft, paths: string[], settings: () => object[]): void {
  for (const path of dice.some(paths, 22)) {
    files[path] = JSON.stringify(Object.assign({}, ...dice.some(settings(), 60)), null, 2);
  }
}

export const codexSetup: Setup = (draft) => {
  const { dice, files, repo, chain } = draft;
  const home = movableHome(draft, 'CODEX_HOME', 'home/.codex');
  const budget = dice.chance(35) ? dice.pick([0, 60, 200, 1000, 40_000]) : undefined;
  const config = [
    ...(budget === undefined ? [] : [`project_doc_max_bytes = ${budget}`]),
    ...dice.some(['project_doc_fallback_filenames = ["RULES.md", "CLAUDE.md"]'], 30),
    ...dice.some([`project_root_markers = ${dice.pick(['[]', '[".hg"]', '[".hg", ".git"]'])}`], 15),
    ...dice.some(['[features]\nomit_skill_descriptions = false'], 55),
    ...dice.some([`[projects."{ROOT}/${repo}"]\ntrust_level = "trusted"`], 35),
    ...dice.some(SKILL_NAMES, 5).map((name) => {
      const path = `path = "{ROOT}/${repo}/.agents/skills/${name}/SKILL.md"`;
      return `[[skills.config]]\n${dice.pick([path, `name = "${name}"`])}\nenabled = false`;
    }),
    ...dice.some(['broken = ['], 3),
  ];
  if (config.length > 0) files[`${home}/config.toml`] = `${config.join('\n')}\n`;
  if (dice.chance(20)) files[`${dice.pick(chain)}/.hg`] = null;
  for (const folder of dice.some(chain, 15)) {
    files[`${folder}/.codex/config.toml`] = dice.pick([
      `project_doc_max_bytes = ${dice.between(20, 300)}\n`,
      'project_doc_fallback_filenames = ["CLAUDE.md"]\n',
    ]);
  }
  if (dice.chance(15)) {
    const folder = `${repo}/.agents/skills/by-policy`;
    files[`${folder}/SKILL.md`] =
      '---\nname: by-policy\ndescription: Use for tides.\n---\nSteps.\n';
    files[`${folder}/agents/openai.yaml`] =
      `policy:\n  allow_implicit_invocation: ${dice.pick(['false', 'true', 'no', '['])}\n`;
  }
  return {
    names: ['AGENTS.md', 'AGENTS.override.md', 'RULES.md', 'CLAUDE.md'],
    homeFiles: [`${home}/AGENTS.md`, `${home}/AGENTS.override.md`],
    skillRoots: ['.agents/skills', '.codex/skills'],
    homeSkillRoots: [`${home}/skills`, 'home/.agents/skills'],
    budget: budget ?? 32_768,
  };
};

export const claudeCodeSetup: Setup = (draft) => {
  const { dice, repo, cwd } = draft;
  const home = movableHome(draft, 'CLAUDE_CONFIG_DIR', 'home/.claude');
  const excludes = [
    '**/repo/CLAUDE.md',
    '**/rules/**',
    '**/*.local.md',
    `{ROOT}/${repo}/AGENTS.md`,
  ];
  const folders = [home, `${repo}/.claude`, `${cwd}/.claude`];
  scatter(
    draft,
    [...folders.map((folder) => `${folder}/settings.json`), `${cwd}/.claude/settings.local.json`],
    () => [{ claudeMdExcludes: dice.some([...excludes, '**/docs/a.md', 'CLAUDE.md'], 35) }],
  );
  // One rule a folder: several are sent in the file system's own order, which no seed fixes.
  const rule = (): string => dice.pick(['rules/style.md', 'rules/Zed.md', 'rules/deep/api.md']);
  const rules = (): string[] => dice.some([rule(), 'rules/notes.txt'], 80);
  const ownNames = ['CLAUDE.md', 'AGENTS.md', 'CLAUDE.local.md', '.claude/CLAUDE.md'];
  for (const folder of dice.some(folders, 20)) {
    const name = dice.pick([...SKILL_NAMES, 'git/commit']);
    const frontmatter = dice.pick(['', `---\ndescription: Use the command in ${folder}.\n---\n`]);
    draft.files[`${folder}/commands/${name}.md`] = `${frontmatter}# Command of ${folder}\n`;
  }
  return {
    names: [
      ...(dice.chance(25) ? ['AGENTS.md', '.claude/AGENTS.md'] : ownNames),
      ...rules().map((name) => `.claude/${name}`),
    ],
    homeFiles: ['CLAUDE.md', ...rules()].map((name) => `${home}/${name}`),
    skillRoots: ['.claude/skills'],
    homeSkillRoots: [`${home}/skills`],
    budget: 40_000,
  };
};

export const geminiSetup: Setup = (draft) => {
  const { dice, repo, cwd } = draft;
  const names = ['AGENTS.md', ['AGENTS.md', 'CONTEXT.md'], ['GEMINI.md', 'AGENTS.md'], []];
  scatter(
    draft,
    ['home', repo, cwd].map((folder) => `${folder}/.gemini/settings.json`),
    () => [
      { context: { fileName: dice.pick(names) } },
      { skills: { disabled: dice.some(SKILL_NAMES, 25) } },
    ],
  );
  if (dice.chance(12)) draft.files[`${repo}/.gitignore`] = dice.pick(['GEMINI.md\n', '.gemini/\n']);
  return {
    names: ['GEMINI.md', 'AGENTS.md', 'CONTEXT.md', '.gemini/GEMINI.md'],
    homeFiles: ['home/.gemini/GEMINI.md', 'home/.gemini/AGENTS.md'],
    skillRoots: ['.gemini/skills', '.agents/skills'],
    homeSkillRoots: ['home/.gemini/skills', 'home/.agents/skills'],
    budget: 20_000,
  };
};

export const opencodeSetup: Setup = (draft) => {
  const { dice, repo, cwd, env } = draft;
  const usual = 'home/.config/opencode';
  const home = movableHome(draft, 'OPENCODE_CONFIG_DIR', usual);
  const switches = ['', '_PROMPT', '_SKILLS'].map((end) => `OPENCODE_DISABLE_CLAUDE_CODE${end}`);
  for (const name of dice.some(switches, 6)) env[name] = dice.pick(['1', 'true', '0']);
  const globs = ['docs/a.md', 'docs/*.txt', 'gone.md', '~/mine.md', 'CLAUDE.md', 'AGENTS.md'];
  const denied = (): string => dice.pick([...SKILL_NAMES.map((name) => `${name}*`), '*-n2']);
  scatter(
    draft,
    [`${home}/opencode.json`, `${repo}/opencode.json`, `${cwd}/opencode.jsonc`],
    () => [
      { instructions: dice.some([...globs, '{ROOT}/outside.md'], 35) },
      { permission: { skill: { [denied()]: dice.pick(['deny', 'deny', 'ask']) } } },
    ],
  );
  return {
    names: ['AGENTS.md', 'CLAUDE.md', 'CONTEXT.md'],
    homeFiles: [`${home}/AGENTS.md`, `${usual}/AGENTS.md`, 'home/.claude/CLAUDE.md'],
    skillRoots: ['.opencode/skills', '.opencode/skill', '.claude/skills', '.agents/skills'],
    homeSkillRoots: [`${home}/skills`, 'home/.claude/skills', 'home/.agents/skills'],
    budget: 20_000,
    uniqueSkillNames: true,
  };
};

export const copilotSetup: Setup = (draft) => {
  const { dice, files, repo, cwd } = draft;
  const home = movableHome(draft, 'COPILOT_HOME', 'home/.copilot');
  scatter(draft, [`${home}/settings.json`], () => [{ disabledSkills: dice.some(SKILL_NAMES, 25) }]);
  const scopes = ['"**"', '"src/**,lib/**"', '["a/**", "b"]', '**/*.py', '""', '"*.{ts,js}"'];
  const more = ['', 'description: About | this\n', 'excludeAgent: coding-agent\n'];
  for (const [index, folder] of dice
    .some([`${repo}/.github`, `${repo}/.github`, `${cwd}/.github`, home], 45)
    .entries()) {
    const name = `${dice.pick(['', 'ops/'])}r${index}${dice.chance(85) ? '.instructions' : ''}.md`;
    files[`${folder}/instructions/${name}`] =
      `---\napplyTo: ${dice.pick(scopes)}\n${dice.pick(more)}---\nRule ${index}.\n`;
  }
  for (const folder of dice.some([repo, cwd], 20)) {
    files[`${folder}/.claude/commands/${dice.pick(SKILL_NAMES)}.md`] =
      `${dice.pick(['', '---\ndescription: Ships.\n---\n'])}# Ship\nIt.\n`;
  }
  return {
    names: [
      'AGENTS.md',
      'CLAUDE.md',
      'GEMINI.md',
      '.github/copilot-instructions.md',
      '.claude/CLAUDE.md',
      '.claude/rules/a.md',
    ],
    homeFiles: [`${home}/copilot-instructions.md`, `${home}/instructions/mine.instructions.md`],
    skillRoots: ['.github/skills', '.agents/skills', '.claude/skills'],
    homeSkillRoots: [`${home}/skills`, 'home/.agents/skills', 'home/.claude/skills'],
    budget: 20_000,
  };
};

export const qwenCodeSetup: Setup = (draft) => {
  const { dice, cwd } = draft;
  scatter(
    draft,
    ['home', cwd].map((folder) => `${folder}/.qwen/settings.json`),
    () => [
      { context: { fileName: dice.pick(['AGENTS.md', ['CONTEXT.md', 'QWEN.md']]) } },
      { skills: { disabled: dice.some(SKILL_NAMES, 25) } },
    ],
  );
  return {
    names: ['QWEN.md', 'AGENTS.md', 'CONTEXT.md', '.qwen/QWEN.local.md', '.qwen/rules/a.md'],
    homeFiles: ['home/.qwen/QWEN.md', 'home/.qwen/AGENTS.md', 'home/.qwen/rules/mine.md'],
    skillRoots: ['.qwen/skills', '.agents/skills'],
    homeSkillRoots: ['home/.qwen/skills', 'home/.agents/skills'],
    budget: 20_000,
  };
};
