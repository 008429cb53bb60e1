// Workspaces with a step past the first request. Each piece of their text holds a mark.
import { gitFiles, ROOT, type Probe } from '../probe';
import { Dice } from './dice';

const SOURCES = [
  'top.ts',
  'src/main.py',
  'src/api/route.ts',
  'src/api/v1/文档.md',
  'lib/util.ts',
  'my app/a.tsx',
];
const FOLDERS = ['.', 'src', 'src/api', 'src/api/v1', 'lib', 'my app'];
const GLOBS = [
  '"**/*.ts"',
  'src/**',
  '"./src/**"',
  '"*.py"',
  '"lib/**, **/*.py"',
  '"/top.ts"',
  '"src/*"',
  'api',
  '"**/*.{ts,tsx}"',
  '\n  - "api/**"\n  - "*.md"',
  '\n  - **/*.ts',
  '"src/api/*.ts"',
  '"**"',
  '["src/**", "!**/*.py"]',
];
const LINES = [
  'Do it for $ARGUMENTS.',
  'First $0, then $1, then $2.',
  '```sh\necho $1\n```',
  "Run `awk '{print $1}'`.",
  'Keep \\$1 as it is.',
  'It costs $0.50 or $1,000.',
  '按 $ARGUMENTS[1] 查询。',
  'Run ${CLAUDE_SKILL_DIR}/x.sh.',
  'Greet {{name}} and {{args}}.',
  '<!-- a comment -->',
  'Write <b>"A" & B</b>.',
  '\n\nAfter a gap.  ',
  'In $port.',
  'Now !`echo hi`.',
];
const ARGS = ['', 'north', 'north south east', '"north sea" south', "it's late", '北 南'];
const AGENT_FIELDS = [
  'model: inherit',
  'hooks: []',
  'tools: Read, Grep',
  'tools: [Skill, Read]',
  'skills: [tides]',
  'disallowedTools: Skill',
  'color: blue',
  'tools: [read_file]',
  'mode: primary',
  'mode: subagent',
  'tools:\n  skill: false',
];

interface Habits {
  names: string[];
  /** Folders of the project and the home for commands and subagents. */
  own?: [project: string, home: string];
  /** For a harness that reads no skills in a project. */
  skills?: string;
  steps: ('read' | 'skill' | 'command' | 'agent' | 'list')[];
}

const ALL: Habits['steps'] = ['read', 'read', 'skill', 'command', 'agent', 'list'];
const HABITS: Record<string, Habits> = {
  dsh: { names: ['AGENTS.md', 'CLAUDE.md', 'AGENTS.local.md'], steps: ['read', 'read', 'skill'] },
  codex: { names: ['AGENTS.md'], own: ['.codex', '.codex'], steps: ['skill', 'agent', 'list'] },
  'claude-code': {
    names: ['CLAUDE.md', 'CLAUDE.local.md', '.claude/CLAUDE.md', 'AGENTS.md'],
    own: ['.claude', '.claude'],
    steps: ALL,
  },
  copilot: {
    names: ['AGENTS.md', 'CLAUDE.md', '.github/copilot-instructions.md'],
    own: ['.github', '.copilot'],
    steps: ['read', 'read', 'skill', 'agent', 'list'],
  },
  'qwen-code': { names: ['QWEN.md', 'AGENTS.md'], own: ['.qwen', '.qwen'], steps: ALL },
  hermes: {
    names: ['AGENTS.md', 'CLAUDE.md', '.cursorrules', '.hermes.md', 'AGENTS.override.md'],
    steps: ['read', 'read', 'skill'],
    skills: 'home/.hermes/skills',
  },
  gemini: { names: ['GEMINI.md', 'AGENTS.md'], own: ['.gemini', '.gemini'], steps: ALL },
  opencode: {
    names: ['AGENTS.md', 'CLAUDE.md', 'CONTEXT.md'],
    own: ['.opencode', '.config/opencode'],
    steps: ALL,
  },
};

const RULE_PLACES: Record<string, { path: string; key: string }> = {
  copilot: { path: '.github/instructions/%.instructions.md', key: 'applyTo' },
  'qwen-code': { path: '.qwen/rules/%.md', key: 'paths' },
};

class Marked {
  readonly files: Probe['files'] = gitFiles('repo');
  private marks = 0;

  constructor(
    readonly harness: string,
    readonly dice: Dice,
  ) {}

  mark(): string {
    return `m${++this.marks}q`;
  }

  /** As people save it. */
  add(path: string, text: string): void {
    const { dice } = this;
    const saved = dice.chance(12) ? text.replaceAll('\n', '\r\n') : text;
    this.files[path.replace('/./', '/')] =
      (dice.chance(6) && path.endsWith('.md') ? '\ufeff' : '') + saved;
  }

  /** With a mark in every 5,000 bytes. */
  long(): string {
    return this.dice
      .times(4, 18, () => `${'Keep every change small.\n'.repeat(200)}Rule ${this.mark()}.\n`)
      .join('');
  }

  rule(): string {
    const { dice } = this;
    return `${dice.pick(['', '', '\n', '<!-- note -->\n\n', '---\na: b\n---\n'])}Follow rule ${this.mark()}.${dice.pick(['', '\n', '\n\n'])}`;
  }

  body(): string {
    const lines = this.dice.some(LINES, 30);
    return `\nBEGIN\n${lines.join('\n')}\n${this.dice.chance(20) ? this.long() : ''}END\nFollow rule ${this.mark()}.\n`;
  }

  skill(name: string, extra = '', body = 'Steps.\n'): string {
    return `---\nname: ${name}\ndescription: Use when testing ${this.mark()}.\n${extra}---\n${body}`;
  }
}

function addNested(draft: Marked, { names }: Habits): void {
  const { dice, files, harness } = draft;
  for (const source of SOURCES) files[`repo/${source}`] = 'Code.\n';
  for (const folder of FOLDERS) {
    const present = dice.some(names, 35);
    for (const name of present)
      draft.add(`repo/${folder}/${name}`, dice.chance(8) ? draft.long() : draft.rule());
    const [target] = present;
    if (target === 'AGENTS.md' && !present.includes('CLAUDE.md') && dice.chance(25)) {
      files[`repo/${folder}/CLAUDE.md`.replace('/./', '/')] = { symlink: target };
    }
  }
  const rules = RULE_PLACES[harness];
  for (const index of rules ? [1, 2, 3] : []) {
    const scope = `${rules?.key}: ${dice.pick(GLOBS)}`;
    draft.add(
      `repo/${rules?.path.replace('%', `r${index}`)}`,
      `---\n${scope}\n---\nFollow rule ${draft.mark()}.\n`,
    );
  }
  if (harness !== 'claude-code') return;
  for (const [index, top] of dice
    .some(['repo', 'repo', 'repo', 'home', 'repo/src', 'repo/src/api'], 60)
    .entries()) {
    const scope = (): string =>
      dice.chance(80) ? `${dice.chance(90) ? 'paths' : 'globs'}: ${dice.pick(GLOBS)}\n` : '';
    draft.add(
      `${top}/.claude/rules/r${index}.md`,
      `---\n${scope()}---\nFollow rule ${draft.mark()}.\n`,
    );
    const name = dice.pick(['berths', 'winds', `s${index}`]);
    if (dice.chance(40))
      draft.add(`${top}/.claude/skills/${name}/SKILL.md`, draft.skill(name, scope()));
  }
}

function addAgents(draft: Marked, [project, home]: [string, string], isCalled: boolean): void {
  const { dice, harness } = draft;
  const write = (folder: string, name: string, isSound: boolean): void => {
    const about = `${dice.chance(15) && !isSound ? 'Note: use' : 'Use'} when testing ${draft.mark()}.`;
    const prompt = `You review. Follow rule ${draft.mark()}.`;
    const isKept = (): boolean => isSound || dice.chance(85);
    if (harness === 'codex') {
      const fields = Object.entries({
        name,
        description: about,
        developer_instructions: prompt,
      }).filter(isKept);
      return draft.add(
        `${folder}/agents/${name}.toml`,
        fields.map(([key, value]) => `${key} = "${value}"\n`).join(''),
      );
    }
    const own = AGENT_FIELDS.filter(
      (field) => fits(harness, field) || (!isSound && dice.chance(30)),
    );
    const lines = [
      ...[`name: ${name}`, `description: ${about}`].filter(isKept),
      ...(dice.chance(60) ? [dice.pick(own)] : []),
    ];
    const nested = !isSound && dice.chance(20) ? 'ops/' : '';
    draft.add(
      `${folder}/agents/${nested}${name}.md`,
      `${!isSound && dice.chance(8) ? '\n' : ''}---\n${lines.join('\n')}\n---\n${prompt}\n`,
    );
  };
  // Gemini lists none of the project's until the user approves it.
  write(harness === 'gemini' ? `home/${home}` : `repo/${project}`, 'review', true);
  if (harness !== 'gemini' && dice.chance(30)) write(`home/${home}`, 'review', true);
  for (const name of dice.some(['plan-trip', 'deploy', 'notes'], isCalled ? 30 : 80)) {
    write(dice.pick([`repo/${project}`, `home/${home}`]), name, false);
  }
  if (harness === 'codex')
    draft.files['home/.codex/config.toml'] = `[projects."${ROOT}/repo"]\ntrust_level = "trusted"\n`;
}

/** Whether a subagent with this field can be started. */
function fits(harness: string, field: string): boolean {
  if (harness === 'gemini') return /^(?:model|tools: \[read)/.test(field);
  return harness === 'opencode'
    ? /^(?:hooks|mode: sub|tools:\n)/.test(field)
    : !/^(?:hooks|tools: \[read|tools:\n)/.test(field);
}

export function randomSteps(harness: string, seed: number): Probe {
  const habits = HABITS[harness];
  if (!habits) throw new Error(`No random steps for ${harness}.`);
  const dice = new Dice(`${harness} steps ${seed}`);
  const draft = new Marked(harness, dice);
  const step = dice.pick(habits.steps);
  const args = harness === 'dsh' ? ['--profile', 'headless'] : [];
  const typed = dice.pick(ARGS);
  const extra = dice.chance(20) ? 'arguments: [port]\n' : '';
  const root = harness === 'claude-code' ? '.claude' : '.agents';
  addNested(draft, habits);
  const skills = habits.skills ?? `repo/${root}/skills`;
  draft.add(`${skills}/tides/SKILL.md`, draft.skill('tides', extra, draft.body()));
  const [project = '', home = ''] = habits.own ?? [];
  if (step === 'read')
    args.push(...dice.times(1, 3, () => ['--read', `${ROOT}/repo/${dice.pick(SOURCES)}`]).flat());
  if (step === 'agent' || step === 'list') addAgents(draft, [project, home], step === 'agent');
  if (step === 'agent') args.push('--agent', 'review');
  if (step === 'command') {
    const folder = `${dice.pick([`repo/${project}`, `home/${home}`])}/commands`;
    if (harness === 'gemini') draft.add(`${folder}/ship.toml`, `prompt = '''${draft.body()}'''\n`);
    else
      draft.add(
        `${folder}/ship.md`,
        `${dice.pick(['', '---\ndescription: Ships.\n---\n'])}${draft.body()}`,
      );
  }
  if (step === 'skill' || step === 'command') {
    args.push('--invoke', step === 'skill' ? 'tides' : 'ship', ...(typed ? ['--args', typed] : []));
  }
  const isTyped = step === 'command' && (harness !== 'claude-code' || dice.chance(50));
  return { harness, files: draft.files, cwd: 'repo', args, ...(isTyped && { isTyped }) };
}
