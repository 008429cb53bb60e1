import { join, posix } from 'node:path';
import { parseArgs } from 'node:util';
import { isScalar, parseDocument, visit } from 'yaml';
import { DUMMY_KEY, PROMPT, type Driver } from '../driver';
import { ROOT, textFiles, type Probe } from '../probe';
import { chatCompletions } from '../protocols';
import { FLAGS } from '../steps';
import { missingPackages } from './dsh-install';
import { converse } from './dsh-web';
import { captures, textsOf } from './texts';

const REMINDER = '<system-reminder>\n';
const SHIPPED_PERSONAS = [
  'You are an AI agent powered by DeepSeek Harness.',
  'You are a coding agent powered by the {{model}} model. Your working directory is {{cwd}}.',
  'You are a helpful software engineer assistant.',
];

function personas(probe: Probe): string[] {
  const found = [...SHIPPED_PERSONAS];
  for (const [, text] of textFiles(probe).filter(([name]) => name.endsWith('.yml'))) {
    visit(parseDocument(text), {
      Pair(_, { key, value }) {
        if (!isScalar(key) || !/^(text|persona(Prefix|Suffix)?)$/.test(String(key.value))) return;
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
    if (name.startsWith('$DSH_HOME/')) return name.replace('$DSH_HOME', probe.env?.DSH_HOME ?? '');
    return posix.join(ROOT, isRoot(root) ? root : cwd, name);
  });
}

export const dsh: Driver = {
  id: 'dsh',
  package: '@deepseek-ai/dsh',
  version: '0.1.0-rc.8',
  node: 22,
  missing: missingPackages,
  // A preset may have no tools, so the turn is known by the prompt.
  protocol: {
    ...chatCompletions,
    isTurn: (_url, { messages }) => textsOf(messages).includes(PROMPT),
  },
  launch({ modules, node, mockUrl, workspace: { args, cwd } }) {
    const { profile = 'web', preset } = parseArgs({ args, options: FLAGS }).values;
    const script = join(modules, '@deepseek-ai/dsh/lib/bin.js');
    const start = [node, '--expose-internals', script, '--profile', profile];
    const env = { DEEPSEEK_BASE_URL: mockUrl, DEEPSEEK_API_KEY: DUMMY_KEY };
    if (profile !== 'web') return { command: [...start, PROMPT], env };
    return {
      command: [...start, '--port', '0', '--no-open'],
      env,
      converse: (signal, output) => converse({ cwd, agentPreset: preset }, signal, output),
    };
  },
  call(event) {
    if ('read' in event) return { name: 'read', input: { file_path: event.read } };
    return 'invoke' in event ? { name: 'skill', input: { name: event.invoke } } : undefined;
  },
  split(request) {
    const all = request.messages as { role: string }[];
    const byRole = (role: string): string[] => textsOf(all.filter((one) => one.role === role));
    const added = byRole('user').filter((text) => text !== PROMPT);
    const context = added.find((text) => text.startsWith('Current runtime context.'));
    const skills = added.findLast((text) => text.startsWith(`${REMINDER}A skill `));
    return {
      system: byRole('system')[0] ?? null,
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
  shippedSkillArgs: ['--preset', 'cordis'],
  personas,
  log: {
    file: /\/session\.jsonl\.zstd$/,
    framing: /^(?:Current runtime context\.|Base directory for this skill: .*)/,
    loadSkill: ({ name }) => ({ name: 'skill', input: { name } }),
  },
};
