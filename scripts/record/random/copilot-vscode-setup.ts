import { SKILL_NAMES, type Draft, type Setup } from './draft';
import { instructionText, saved } from './text';

const SCOPES = [
  'applyTo: "**"',
  'applyTo: **/*',
  "applyTo: 'src/**, *'",
  'applyTo: "src/**,lib/**"',
  'applyTo: ["**"]',
  'applyTo: **/*.py',
  'applyTo: ""',
  'applyTo: "*.{ts,js} & <x>"',
  'paths:\n  - "src/**"\n  - lib/**',
  'paths: "**"',
  'paths: []',
  '# no scope',
];
const DESCRIPTIONS = [
  '',
  'description: For Q&A <b>pages</b>\n',
  'description: |\n  Two\n  lines.\n',
  'description: Note: 潮汐 # why\n',
];
const AGENT_FIELDS = [
  '',
  '',
  'name: Code & Review\n',
  'name: review\n',
  'argument-hint: <file> to read\n',
  'argument-hint: [file]\n',
  'disable-model-invocation: true\n',
  'infer: false\n',
  'infer: true\ndisable-model-invocation: true\n',
  'user-invocable: false\ntools: [read]\n',
];
const SWITCHED_OFF = [
  'chat.useAgentsMdFile',
  'chat.useClaudeMdFile',
  'chat.useAgentSkills',
  'chat.includeApplyingInstructions',
  'github.copilot.chat.codeGeneration.useInstructionFiles',
];

function addSettings({ dice, files, cwd }: Draft): void {
  const settings = [
    ...dice.some(SWITCHED_OFF, 10).map((name) => ({ [name]: false })),
    ...dice.some([{ 'chat.useCustomizationsInParentRepositories': true }], 45),
    ...dice.some([{ 'github.copilot.chat.skillTool.enabled': true }], 25),
    ...dice.some(
      [
        { 'chat.agentSkillsLocations': { '.codex/skills': true, '.agents/skills': false } },
        { 'chat.instructionsFilesLocations': { 'docs/rules': true, '~/.claude/rules': false } },
        { 'chat.agentFilesLocations': { 'docs/agents': true } },
      ],
      20,
    ),
  ];
  if (settings.length === 0) return;
  const text = JSON.stringify(Object.assign({}, ...settings), null, 2);
  files[`${cwd}/.vscode/settings.json`] = dice.chance(30) ? `// Ours.\n${text}` : text;
}

function addRules({ dice, files, repo, cwd }: Draft): void {
  const folders = [
    ...[repo, cwd, cwd].flatMap((top) => [`${top}/.github/instructions`, `${top}/.claude/rules`]),
    ...['home/.copilot/instructions', 'home/.claude/rules', `${cwd}/docs/rules`],
  ];
  for (const [index, folder] of dice.some(folders, 55).entries()) {
    const stem = dice.pick(['r', 'Z', 'ops/r', 'a/b/c/d/e/f/r']);
    const path = `${folder}/${stem}${index}${dice.chance(80) ? '.instructions' : ''}.md`;
    const text = `---\n${dice.pick(DESCRIPTIONS)}${dice.pick(SCOPES)}\n---\nRule ${index}.\n`;
    files[path] = dice.chance(80) ? saved(dice, text) : instructionText(dice, path);
  }
}

function addAgents({ dice, files, repo, cwd }: Draft): void {
  const folders = [
    ...[repo, cwd].flatMap((top) => [`${top}/.github/agents`, `${top}/.claude/agents`]),
    ...['home/.copilot/agents', 'home/.claude/agents', `${cwd}/docs/agents`],
  ];
  for (const folder of dice.some(folders, 40)) {
    const name = dice.pick([...SKILL_NAMES, 'README', 'ops/deep']);
    const fields = `---\n${dice.pick(DESCRIPTIONS)}${dice.pick(AGENT_FIELDS)}---\n`;
    files[`${folder}/${name}${dice.pick(['.agent.md', '.agent.md', '.md', '.chatmode.md'])}`] =
      saved(dice, `${dice.chance(85) ? fields : ''}Review the change.\n`);
  }
}

export const copilotVscodeSetup: Setup = (draft) => {
  addSettings(draft);
  addRules(draft);
  addAgents(draft);
  return {
    names: [
      'AGENTS.md',
      'CLAUDE.md',
      'CLAUDE.local.md',
      '.github/copilot-instructions.md',
      '.claude/CLAUDE.md',
    ],
    homeFiles: ['home/.copilot/copilot-instructions.md', 'home/.claude/CLAUDE.md'],
    skillRoots: ['.github/skills', '.agents/skills', '.claude/skills', '.codex/skills'],
    homeSkillRoots: ['home/.copilot/skills', 'home/.agents/skills', 'home/.claude/skills'],
    budget: 20_000,
  };
};
