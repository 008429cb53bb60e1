import { join } from 'node:path';
import { DUMMY_KEY, PLATFORM, PROMPT, type Driver } from '../driver';
import { chatCompletions } from '../protocols';
import { eventsOf, TASK } from '../steps';
import { captures, textsOf } from './texts';
import { xmlCatalog, xmlEntries } from './xml-catalog';

const INSTRUCTIONS = 'Instructions from: ';
const SKILLS_PREFACE = '\nSkills provide ';

export const opencode: Driver = {
  id: 'opencode',
  package: 'opencode-ai',
  version: '1.19.5',
  protocol: chatCompletions,
  launch({ modules, mockUrl, workspace }) {
    const program = join(modules, `opencode-${PLATFORM}`, 'bin', 'opencode');
    const mock = {
      npm: '@ai-sdk/openai-compatible',
      options: { baseURL: `${mockUrl}/v1`, apiKey: DUMMY_KEY },
      models: { mock: {} },
    };
    const event = eventsOf(workspace).find((each) => 'invoke' in each);
    const message =
      workspace.isTyped && event ? ['--command', event.invoke, ...event.args.split(' ')] : [PROMPT];
    return {
      command: [program, 'run', '--pure', '-m', 'mock/mock', ...message],
      env: {
        OPENCODE_CONFIG_CONTENT: JSON.stringify({ provider: { mock } }),
        OPENCODE_DISABLE_MODELS_FETCH: '1',
        OPENCODE_DISABLE_AUTOUPDATE: '1',
        OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      },
    };
  },
  call(event, { isTyped }) {
    if ('read' in event) return { name: 'read', input: { filePath: event.read } };
    if ('invoke' in event)
      return isTyped ? undefined : { name: 'skill', input: { name: event.invoke } };
    return {
      name: 'task',
      input: { description: 'Task', prompt: TASK, subagent_type: event.spawn },
    };
  },
  editing: {
    command: (usual) => usual.filter((word) => word !== '--pure'),
    // With any plugin, it first waits for its own package for plugins.
    env: { npm_config_offline: 'true' },
    write: (filePath, content) => ({ name: 'write', input: { filePath, content } }),
  },
  split(request) {
    const [whole = ''] = textsOf(request.messages);
    const preface = whole.lastIndexOf(SKILLS_PREFACE);
    const end = preface < 0 ? whole.length : preface;
    const start = whole.indexOf(`\n${INSTRUCTIONS}`);
    return {
      system: whole.slice(0, start < 0 ? end : start),
      context: null,
      instructions: start < 0 ? null : whole.slice(start + 1, end),
      skills: xmlCatalog(whole.slice(end)),
    };
  },
  instructionsFrom: INSTRUCTIONS,
  files: (instructions) => captures(instructions, /^Instructions from: (.+)$/gm),
  entries: (skills) => xmlEntries(skills, /^&lt;built-in&gt;$/),
};
