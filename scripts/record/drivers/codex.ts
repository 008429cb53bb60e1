import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { PLATFORM, PROMPT, type Driver, type Entry } from '../driver';
import { responses } from '../protocols';
import { writeJson } from '../probe';
import { installsOf, TASK, typed } from '../steps';
import { marketplacePlugins } from './plugins';
import { textsOf } from './texts';

const INSTRUCTIONS = '# AGENTS.md instructions';

const MARKETPLACES = ['.agents/plugins/marketplace.json', '.claude-plugin/marketplace.json'];

/** It installs only from a marketplace, so a lone plugin gets one in the folder above it. */
function asMarketplace(plugin: string): string {
  const name = basename(plugin);
  const plugins = [{ name, source: { source: 'local', path: `./${name}` } }];
  writeJson(join(dirname(plugin), '.agents/plugins/marketplace.json'), { name: 'local', plugins });
  return dirname(plugin);
}

function entries(skills: string): Entry[] {
  const roots = new Map([...skills.matchAll(/^- `(r\d+)` = `(.*)`$/gm)].map((m) => [m[1], m[2]]));
  return [...skills.matchAll(/^- (.*?): (?:(.*) )?\(file: (.*)\)$/gm)].map((match) => {
    const [text, name = '', description, file = ''] = match;
    const path = file.replace(/^r\d+/, (alias) => roots.get(alias) ?? alias);
    return { name, text, description, path, shipped: path.includes('/skills/.system/') };
  });
}

export const codex: Driver = {
  id: 'codex',
  package: '@openai/codex',
  version: '0.177.3',
  protocol: responses,
  launch({ modules, mockUrl, workspace }) {
    const vendor = join(modules, `@openai/codex-${PLATFORM}`, 'vendor');
    const program = join(vendor, readdirSync(vendor)[0] ?? '', 'bin', 'codex');
    const settings = [
      'model_provider="mock"',
      `model_providers.mock={name="mock",base_url="${mockUrl}/v1",wire_api="responses"}`,
      'analytics.enabled=false',
      `features.plugins=${installsOf(workspace).length > 0}`,
    ].flatMap((setting) => ['-c', setting]);
    const setUp = installsOf(workspace).flatMap((given) => {
      const folder = marketplacePlugins(given, ...MARKETPLACES) ? given : asMarketplace(given);
      return [
        [program, 'plugin', 'marketplace', 'add', folder],
        ...(marketplacePlugins(folder, ...MARKETPLACES) ?? []).map((id) => [
          program,
          'plugin',
          'add',
          id,
        ]),
      ];
    });
    return {
      setUp,
      command: [
        program,
        'exec',
        '--skip-git-repo-check',
        ...settings,
        typed('$', workspace) ?? PROMPT,
      ],
      env: {},
    };
  },
  // It has no tool for a skill, and adds nothing when a file is read.
  call(event) {
    if (!('spawn' in event)) return undefined;
    const input = { task_name: 'task', message: TASK, agent_type: event.spawn, fork_turns: 'none' };
    return [
      { namespace: 'collaboration', name: 'spawn_agent', input },
      { namespace: 'collaboration', name: 'wait_agent', input: { timeout_ms: 10_000 } },
    ];
  },
  editing: {
    command: (usual) => [
      ...usual,
      '--sandbox',
      'workspace-write',
      '--dangerously-bypass-hook-trust',
    ],
    write(path, text) {
      const patch = `*** Begin Patch\n*** Add File: ${path}\n${text.replace(/^(?=.)/gm, '+')}*** End Patch`;
      return { name: 'exec', input: `text(await tools.apply_patch(${JSON.stringify(patch)}));` };
    },
  },
  split(request) {
    const texts = textsOf([request.instructions, request.input]);
    const starting = (start: string): string | null =>
      texts.find((text) => text.startsWith(start)) ?? null;
    return {
      system: texts[0] ?? null,
      context: starting('<environment_context>'),
      instructions: starting(INSTRUCTIONS),
      skills: starting('<skills_instructions>'),
    };
  },
  instructionsFrom: INSTRUCTIONS,
  entries,
  log: {
    file: /\/sessions\/.*rollout-.*\.jsonl$/,
    framing:
      /^(?:##+ (?:Skills|Skill roots|Available skills)|- `r\d+` = .*|Output:|(?:Script completed|Process exited).*)$/,
    loadSkill({ name, file = `.agents/skills/${name}/SKILL.md` }, request) {
      const input = { cmd: `cat '${file.replaceAll("'", "'\\''")}'` };
      // Newer models are given the shell only inside a JavaScript tool.
      return JSON.stringify(request).includes('"name":"exec_command"')
        ? { name: 'exec_command', input }
        : { name: 'exec', input: `text(await tools.exec_command(${JSON.stringify(input)}));` };
    },
  },
};
