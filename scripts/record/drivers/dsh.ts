import { join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { isScalar, parseDocument, visit } from 'yaml';
import { DUMMY_KEY, PROMPT, type Driver, type Launch, type LaunchContext } from '../driver';
import type { Request } from '../mock';
import { ROOT, textFiles, type Probe } from '../probe';
import { chatCompletions, messages } from '../protocols';
import { FLAGS } from '../steps';
import { configFacts } from './dsh-config';
import { executableIn, missingPackages } from './dsh-install';
import { converse, CURRENT_API, FIRST_API, type WebApi } from './dsh-web';
import { captures, textsOf } from './texts';

const STDIO_CLIENT = fileURLToPath(new URL('dsh-stdio.ts', import.meta.url));
const REMINDER = '<system-reminder>\n';
const IDENTITY = 'You are an AI agent powered by DeepSeek Harness.';
const CODING = 'You are a coding agent powered by the {{model}} model.';
const MINIMAL = 'You are a helpful software engineer assistant.';
const PERSONA_KEY = /^(?:text|prefix|suffix|persona(?:Prefix|Suffix)?)$/;

function personas(probe: Probe, coding: string): string[] {
  const found = [IDENTITY, coding, MINIMAL, probe.env?.DSH_SYSTEM_PROMPT ?? ''];
  for (const [, text] of textFiles(probe).filter(([name]) => name.endsWith('.yml'))) {
    visit(parseDocument(text), {
      Pair(_, { key, value }) {
        if (!isScalar(key) || !PERSONA_KEY.test(String(key.value))) return;
        if (isScalar(value) && typeof value.value === 'string') found.push(value.value.trim());
      },
    });
  }
  return found.filter(Boolean);
}

/** The request names files from the project root, and does not say where that is. */
function files(instructions: string, probe: Probe): string[] | undefined {
  if (textFiles(probe).some(([, text]) => /projectRootMarkers|dshHome:/.test(text))) return;
  const isRoot = (folder: string): boolean =>
    Object.keys(probe.files).some((name) => `${name}/`.startsWith(posix.join(folder, '.git/')));
  const cwd = probe.cwd ?? '.';
  let root = cwd;
  while (root !== '.' && !isRoot(root)) root = posix.dirname(root);
  return captures(instructions, /^Instructions from: (.+)$/gm).map((name) => {
    if (name.startsWith('~/')) return posix.join(ROOT, 'home', name.slice(2));
    const [, variable = '', rest] = /^\$(DSH_\w*HOME)(\/.*)/.exec(name) ?? [];
    if (rest) return `${probe.env?.[variable]?.replace(/^~/, `${ROOT}/home`)}${rest}`;
    return posix.join(ROOT, isRoot(root) ? root : cwd, name);
  });
}

/** A preset may have no tools, so the turn is known by the prompt. */
function isTurn(_url: string, { messages }: Request): boolean {
  return textsOf(messages).includes(PROMPT);
}

/** `program` is the command that stands for `dsh`. */
function launchOf(program: string[], api: WebApi, { mockUrl, workspace }: LaunchContext): Launch {
  const { profile = 'web', preset } = parseArgs({ args: workspace.args, options: FLAGS }).values;
  const start = [...program, '--profile', profile];
  const env = {
    DEEPSEEK_BASE_URL: mockUrl,
    DEEPSEEK_API_KEY: DUMMY_KEY,
    DSH_TELEMETRY_MODE: 'DISABLED',
  };
  if (/^(?:sdk|acp)/.test(profile)) {
    return { command: [process.execPath, ...process.execArgv, STDIO_CLIENT, ...start], env };
  }
  if (profile !== 'web') return { command: [...start, PROMPT], env };
  const session = { cwd: workspace.cwd, agentPreset: preset };
  return {
    command: [...start, '--port', '0', '--no-open'],
    env,
    converse: (signal, output) => converse(api, session, signal, output),
  };
}

const current: Driver = {
  id: 'dsh',
  package: 'deepseek-harness-runtime-bin',
  registry: 'pypi',
  version: '0.2.1-rc.2',
  protocol: { ...messages, isTurn, unread: 'dsh_session_log' },
  launch: (context) => launchOf([executableIn(context.modules)], CURRENT_API, context),
  call(event) {
    if ('read' in event) return { name: 'read', input: { file_path: event.read } };
    return 'invoke' in event ? { name: 'skill', input: { name: event.invoke } } : undefined;
  },
  editing: {
    command: (usual) => usual,
    args: ['--profile', 'headless'],
    write: (file_path, content) => ({ name: 'write', input: { file_path, content } }),
  },
  split(request) {
    const all = request.messages as { role: string }[];
    const byRole = (role: string): string[] => textsOf(all.filter((one) => one.role === role));
    const added = byRole('user').filter(
      (text) => text !== PROMPT && !text.startsWith('Time sampled '),
    );
    const context = added.find((text) => text.startsWith('Current runtime context.'));
    const skills = added.findLast((text) => text.startsWith(`${REMINDER}A skill `));
    return {
      system: [...textsOf(request.system), ...byRole('system')][0] ?? null,
      context: context ?? null,
      instructions: added.find((text) => text !== context && text !== skills) ?? null,
      skills: skills ?? null,
    };
  },
  instructionsFrom: 'Instructions from: ',
  instructionPieces: (instructions) =>
    captures(instructions, /^(?:<system-reminder>\n)?(Workspace instruction budget .*)/g),
  files,
  entries: (skills) =>
    [...skills.matchAll(/^- `(.+?)`: (.*)\n/gm)].map(([text, name = '', description]) => ({
      name,
      text,
      description,
    })),
  personas: (probe) => personas(probe, CODING),
  log: {
    file: /\/session(?:\.v\d+)?\.jsonl(?:\.zstd)?$/,
    framing:
      /^(?:Current runtime context\.|Current working directory: .*|Base directory for this skill: .*)/,
    loadSkill: ({ name }) => ({ name: 'skill', input: { name } }),
  },
};

/** The first recorded release is on npm, and speaks other APIs. */
export const firstDsh: Driver = {
  ...current,
  package: '@deepseek-ai/dsh',
  registry: undefined,
  version: '0.1.0-rc.8',
  node: 22,
  missing: missingPackages,
  protocol: { ...chatCompletions, isTurn },
  launch(context) {
    const script = join(context.modules, '@deepseek-ai/dsh/lib/bin.js');
    return launchOf([context.node, '--expose-internals', script], FIRST_API, context);
  },
  shippedSkillArgs: ['--preset', 'cordis'],
  personas: (probe) => personas(probe, `${CODING} Your working directory is {{cwd}}.`),
};

export const dsh: Driver = {
  ...current,
  earlier: [firstDsh],
  configFacts: (venv, home) => configFacts(executableIn(venv), home),
};
