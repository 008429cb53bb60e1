import { join } from 'node:path';
import { DUMMY_KEY, PROMPT, type Driver } from '../driver';
import { chatCompletions } from '../protocols';
import { eventsOf, TASK, typed } from '../steps';
import { textsOf } from './texts';

export const qwenCode: Driver = {
  id: 'qwen-code',
  package: '@qwen-code/qwen-code',
  version: '0.24.4',
  node: 22,
  protocol: chatCompletions,
  launch: ({ modules, node, mockUrl, workspace }) => ({
    command: [
      node,
      join(modules, '@qwen-code/qwen-code/cli.js'),
      '--auth-type',
      'openai',
      ...(eventsOf(workspace).some((event) => !('read' in event)) ? ['--yolo'] : []),
      '-p',
      (workspace.isTyped && typed('/', workspace)) || PROMPT,
    ],
    env: {
      OPENAI_BASE_URL: `${mockUrl}/v1`,
      OPENAI_API_KEY: DUMMY_KEY,
      OPENAI_MODEL: 'qwen3-coder-plus',
      QWEN_CODE_NO_RELAUNCH: 'true',
    },
  }),
  call(event, { isTyped }) {
    if ('read' in event) return { name: 'read_file', input: { file_path: event.read } };
    if ('invoke' in event) return isTyped ? undefined : { name: 'skill', input: { skill: event.invoke } };
    const input = { description: 'Task', prompt: TASK, subagent_type: event.spawn, run_in_background: false };
    return { name: 'agent', input };
  },
  split(request) {
    return { system: textsOf(request.messages)[0] ?? null, context: null, instructions: null, skills: null };
  },
  entries: () => [],
};
