import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyEdits, modify } from 'jsonc-parser';
import { DUMMY_KEY, PROMPT, type Driver } from '../driver';
import { writeCreating } from '../probe';
import { generateContent } from '../protocols';
import { eventsOf, installsOf, TASK, typed } from '../steps';
import { captures, textsOf } from './texts';
import { xmlCatalog, xmlEntries } from './xml-catalog';

const FILE_BLOCK = /--- Context from: (.+) ---\n[^]*?\n--- End of Context from: \1 ---/g;
const SETTINGS = {
  'security.auth.selectedType': 'gemini-api-key',
  'privacy.usageStatisticsEnabled': false,
  'general.enableAutoUpdate': false,
  'general.enableAutoUpdateNotification': false,
};

/** It takes these from a settings file alone, so they are added to what the workspace has. */
function addSettings(home: string): void {
  const file = join(home, '.gemini', 'settings.json');
  let text = existsSync(file) ? readFileSync(file, 'utf8') : '{}';
  for (const [key, value] of Object.entries(SETTINGS)) {
    text = applyEdits(text, modify(text, key.split('.'), value, {}));
  }
  writeCreating(file, text);
}

const fileBlocks = (text: string): string[] => text.match(FILE_BLOCK) ?? [];

export const gemini: Driver = {
  id: 'gemini',
  package: '@google/gemini-cli',
  version: '0.72.0',
  node: 22,
  protocol: generateContent,
  launch({ modules, node, mockUrl, workspace }) {
    addSettings(workspace.env.GEMINI_CLI_HOME ?? workspace.home);
    const script = join(modules, '@google/gemini-cli/bundle/gemini.js');
    const isAsking = !workspace.isTyped && eventsOf(workspace).some((event) => !('read' in event));
    const approval = isAsking ? ['--yolo'] : [];
    return {
      setUp: installsOf(workspace).map((folder) => [
        node,
        script,
        'extensions',
        'link',
        folder,
        '--consent',
      ]),
      command: [
        node,
        script,
        '-m',
        'gemini-2.5-pro',
        ...approval,
        '-p',
        (workspace.isTyped && typed('/', workspace)) || PROMPT,
      ],
      env: {
        GOOGLE_GEMINI_BASE_URL: mockUrl,
        GEMINI_API_KEY: DUMMY_KEY,
        GEMINI_CLI_TRUST_WORKSPACE: workspace.env.GEMINI_CLI_TRUST_WORKSPACE ?? 'true',
        GEMINI_CLI_NO_RELAUNCH: 'true',
      },
    };
  },
  call(event, { isTyped }) {
    if ('read' in event) return { name: 'read_file', input: { file_path: event.read } };
    if ('spawn' in event)
      return { name: 'invoke_agent', input: { agent_name: event.spawn, prompt: TASK } };
    return isTyped ? undefined : { name: 'activate_skill', input: { name: event.invoke } };
  },
  editing: {
    command: (usual) => [...usual, '--approval-mode', 'auto_edit'],
    write: (file_path, content) => ({ name: 'write_file', input: { file_path, content } }),
  },
  split(request) {
    const system = textsOf(request.systemInstruction).join('\n');
    const [context = ''] = textsOf(request.contents);
    return {
      system,
      context,
      instructions: [system, context].flatMap(fileBlocks).join('\n\n') || null,
      skills: xmlCatalog(system),
    };
  },
  instructionPieces: fileBlocks,
  files: (instructions) => captures(instructions, FILE_BLOCK),
  entries: (skills) => xmlEntries(skills, /\/@google\/gemini-cli\//),
};
