import { join } from 'node:path';
import { DUMMY_KEY, PROMPT, type Driver } from '../driver';
import { chatCompletions } from '../protocols';
import { eventsOf, TASK, typed } from '../steps';
import { lastBlock, textsOf } from './texts';

const FILE_BLOCK = /--- (Context|Rule) from: (.+) ---\n[^]*?\n--- End of \1 from: \2 ---/g;
const SKILL =
  /<name>\n(.*)\n<\/name>\n<description>\n([^]*?)\n<\/description>(?:\n<location>\n(.*))?/g;

/** It writes `output-language.md` itself. */
const fileBlocks = (text: string): string[] =>
  (text.match(FILE_BLOCK) ?? []).filter((block) => !/^.*output-language\.md/.test(block));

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
    if ('invoke' in event)
      return isTyped ? undefined : { name: 'skill', input: { skill: event.invoke } };
    const input = {
      description: 'Task',
      prompt: TASK,
      subagent_type: event.spawn,
      run_in_background: false,
    };
    return { name: 'agent', input };
  },
  split(request) {
    const [system = '', ...messages] = textsOf(request.messages);
    const lists = messages.flatMap(
      (text) => lastBlock(text, '<available_skills>\n', '\n</available_skills>') ?? [],
    );
    return {
      system,
      context:
        messages.find((text) => /working in the directory|working directory/i.test(text)) ?? null,
      instructions: system.match(FILE_BLOCK)?.join('\n\n') ?? null,
      skills: lists.join('\n') || null,
    };
  },
  instructionPieces: fileBlocks,
  entries: (skills) =>
    [...skills.matchAll(SKILL)].map(([text, name = '', description, level]) => ({
      name,
      text,
      description,
      shipped: level === 'bundled',
    })),
};
