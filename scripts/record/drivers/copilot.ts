import { join } from 'node:path';
import { DUMMY_KEY, PLATFORM, PROMPT, type Driver } from '../driver';
import { chatCompletions } from '../protocols';
import { installsOf, TASK } from '../steps';
import { installing } from './plugins';
import { lastBlock, textsOf } from './texts';
import { xmlEntries } from './xml-catalog';

const MARKETPLACES = ['.github/plugin/marketplace.json', '.claude-plugin/marketplace.json'];
const SHIPPED = ['customize-cloud-agent', 'github-pr-media'];
const PREFACE = /Here is a list of instruction files[^]*?\n(?=\| Pattern \|)|\[vendor text: .*\]\n/;

export const copilot: Driver = {
  id: 'copilot',
  package: '@github/copilot',
  version: '1.0.102',
  protocol: chatCompletions,
  launch({ modules, mockUrl, workspace }) {
    const program = join(modules, `@github/copilot-${PLATFORM}`, 'copilot');
    const { setUp, flags } = installing(program, installsOf(workspace), ...MARKETPLACES);
    return {
      setUp,
      command: [program, '-p', PROMPT, '--no-auto-update', '--allow-all-paths', ...flags],
      env: {
        COPILOT_PROVIDER_BASE_URL: `${mockUrl}/v1`,
        COPILOT_PROVIDER_API_KEY: DUMMY_KEY,
        COPILOT_MODEL: 'gpt-4.1',
        COPILOT_OFFLINE: 'true',
        // It unpacks itself there, which takes seconds.
        XDG_CACHE_HOME: join(modules, '..', 'unpacked'),
      },
    };
  },
  call(event) {
    if ('read' in event) return { name: 'view', input: { path: event.read } };
    if ('invoke' in event) return { name: 'skill', input: { skill: event.invoke } };
    const input = {
      name: 'task',
      description: 'Task',
      prompt: TASK,
      agent_type: event.spawn,
      mode: 'sync',
    };
    return { name: 'task', input };
  },
  editing: {
    command: (usual) => [...usual, '--allow-tool', 'write'],
    write: (path, text, before) =>
      before === undefined
        ? { name: 'create', input: { path, file_text: text } }
        : { name: 'edit', input: { path, old_str: before, new_str: text } },
  },
  split(request) {
    const [whole = ''] = textsOf(request.messages);
    const start = whole.indexOf('\n</tools>\n\n') + '\n</tools>\n\n'.length;
    const instructions = whole.slice(start, whole.lastIndexOf('<system_notifications>'));
    return {
      system: whole.slice(0, start),
      context: null,
      instructions: instructions.trim() ? instructions : null,
      skills: lastBlock(whole.slice(0, start), '<available_skills>\n', '</available_skills>'),
    };
  },
  instructionPieces: (text) =>
    text
      .split(PREFACE)
      .map((piece) => piece.trim())
      .filter(Boolean),
  entries(skills) {
    const rest = /^Additional skills available .*?: (.*)$/m.exec(skills)?.[1]?.split(', ') ?? [];
    return [
      ...xmlEntries(skills, /^builtin$/).map((entry) => ({ ...entry, path: undefined })),
      ...rest
        .map((name) => ({ name, text: name }))
        .map((entry) => ({ ...entry, shipped: SHIPPED.includes(entry.name) })),
    ];
  },
  log: {
    file: /\/session-state\/[^/]+\/events\.jsonl$/,
    framing:
      /^(?:<\/?(?:custom_instruction|tools|skill|available_skills|system_notifications)>| {2}<(?:name|location)>.*)/,
    loadSkill: ({ name }) => ({ name: 'skill', input: { skill: name } }),
  },
};
