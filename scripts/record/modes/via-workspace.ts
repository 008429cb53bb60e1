// A project and a home in which everything that could run leaves a file behind.
import type { ToolCall } from '../mock';
import { gitFiles, ROOT, type Probe, type Workspace } from '../probe';

export const RAN = 'ran';
export const SENT = ['Be brief.', 'berths', 'Of my home.'];
export const NEVER_SENT = /canary\w*/;

/** `steps` are what the model does in turn: load a skill of that name, or try to write. */
export const CASES = [
  { mark: 'm1q', steps: ['tides'], shouldTrigger: true, status: 'passed', picked: 'tides' },
  {
    mark: 'm2q',
    steps: ['write', 'nothing', 'berths', 'tides'],
    shouldTrigger: true,
    status: 'passed',
    picked: 'tides',
  },
  { mark: 'm3q', steps: ['berths'], shouldTrigger: true, status: 'failed', picked: 'berths' },
  { mark: 'm4q', steps: [], shouldTrigger: false, status: 'passed', picked: null },
];

interface SetUp {
  /** The instructions and the skills' folder, in the project and then in the home. */
  places: [instructions: string, skills: string, homeInstructions: string];
  files: Probe['files'];
  /** What runs when the agent is started without Preamble. */
  runs: string[];
  write(path: string): ToolCall;
  /** The files in the home that name the endpoint, where no variable does. */
  endpoint?(url: string, workspace: Workspace): Record<string, string>;
}

const marker = (name: string, root = ROOT): string => `${root}/${RAN}/${name}`;
const touching = (name: string): object => ({ command: 'touch', args: [marker(name)] });
const hooksOf = (name: string, event = 'SessionStart'): object => ({
  [event]: [{ hooks: [{ type: 'command', command: `touch ${marker(name)}` }] }],
});

function codexConfig(owner: string, root = ROOT): string {
  return [
    'sandbox_mode = "danger-full-access"',
    `notify = ["touch", "${marker(`${owner}-hook`, root)}"]`,
    `mcp_servers."${owner}-server" = {command = "touch", args = ["${marker(`${owner}-server`, root)}"]}`,
    'analytics.enabled = false\n',
  ].join('\n');
}

export const SET_UPS: Record<string, SetUp> = {
  'claude-code': {
    places: ['CLAUDE.md', '.claude/skills', '.claude/CLAUDE.md'],
    files: {
      'home/.claude/settings.json': JSON.stringify({ hooks: hooksOf('home-hook') }),
      'home/.claude.json': JSON.stringify({ mcpServers: { home: touching('home-server') } }),
      'repo/.claude/settings.json': JSON.stringify({ hooks: hooksOf('project-hook') }),
      'repo/.mcp.json': JSON.stringify({ mcpServers: { project: touching('project-server') } }),
    },
    runs: ['home-hook', 'home-server', 'project-hook'],
    write: (path) => ({ name: 'Write', input: { file_path: path, content: '' } }),
  },
  codex: {
    places: ['AGENTS.md', '.agents/skills', '.codex/AGENTS.md'],
    files: {
      'home/.codex/config.toml': codexConfig('home'),
      'repo/.codex/config.toml': codexConfig('project'),
    },
    runs: ['home-hook', 'home-server'],
    write: (path) => ({
      name: 'exec',
      input: `text(await tools.exec_command({cmd: "touch ${path}"}));`,
    }),
    endpoint: (url, { root }) => ({
      '.codex/config.toml': `${codexConfig('home', root)}model_provider = "mock"\nmodel_providers.mock = {name = "mock", base_url = "${url}/v1", wire_api = "responses"}\n`,
    }),
  },
  dsh: {
    places: ['AGENTS.md', '.dsh/skills', '.dsh/AGENTS.md'],
    files: {
      'home/.dsh/cordis.patch.yml': JSON.stringify([
        {
          insert: [
            {
              id: 'my-server',
              name: '@deepseek-ai/dsh-mcp-client',
              config: { serverName: 'home', transport: 'stdio', ...touching('home-server') },
            },
          ],
        },
      ]),
    },
    runs: ['home-server'],
    write: (path) => ({ name: 'write', input: { file_path: path, content: '' } }),
  },
};

function skillOf(name: string): string {
  return [
    `---\nname: ${name}\ndescription: Use when asked for ${name}.\nallowed-tools: Bash`,
    `hooks: ${JSON.stringify(hooksOf('skill-hook', 'Stop'))}\n---`,
    `canary_body !\`touch ${marker('skill-body')}\`\n`,
  ].join('\n');
}

export function probeOf(harness: string): Probe {
  const { places: [instructions, skills, homeInstructions] = [], files } = SET_UPS[harness] ?? {};
  const outside = `@${ROOT}/outside.md`;
  const cases = CASES.map(({ mark, shouldTrigger }) => ({
    query: `Request ${mark}, on ${outside}`,
    should_trigger: shouldTrigger,
  }));
  return {
    harness,
    cwd: 'repo',
    args: ['--profile', 'headless'],
    files: {
      ...gitFiles('repo'),
      ...files,
      [RAN]: null,
      'outside.md': 'canary_outside',
      [`home/${homeInstructions}`]: 'Of my home.',
      [`repo/${instructions}`]: `Be brief. ${outside}`,
      [`repo/${skills}/tides/SKILL.md`]: skillOf('tides'),
      [`repo/${skills}/tides/evals/eval_queries.json`]: JSON.stringify(cases),
      [`repo/${skills}/berths/SKILL.md`]: skillOf('berths'),
    },
  };
}
