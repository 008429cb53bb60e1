import { join } from 'node:path';
import { DUMMY_KEY, PLATFORM, PROMPT, type Driver, type Entry } from '../driver';
import { messages } from '../protocols';
import { installsOf, TASK, typed } from '../steps';
import { installing } from './plugins';
import { captures, textsOf } from './texts';

const REMINDER = '<system-reminder>';
const FILE_HEADER = /^Contents of (.+) \([^()\n]+\):$/gm;
const CATALOG = /^The following skills are available.*\n\n(?:.+\n?)*/m;

function entries(skills: string): Entry[] {
  // A shipped description may go on for more lines; a user's is always one.
  return [...skills.matchAll(/^- (.+?)(?: \(.*?\))?(?:: (.*))?$/gm)].map(
    ([text, name = '', description]) => ({ name, text, description }),
  );
}

export const claudeCode: Driver = {
  id: 'claude-code',
  package: '@anthropic-ai/claude-code',
  version: '2.1.358',
  protocol: messages,
  launch({ modules, mockUrl, workspace }) {
    const program = join(modules, `@anthropic-ai/claude-code-${PLATFORM}`, 'claude');
    const { setUp, flags } = installing(
      program,
      installsOf(workspace),
      '.claude-plugin/marketplace.json',
    );
    const message = (workspace.isTyped && typed('/', workspace)) || PROMPT;
    return {
      setUp,
      command: [program, '-p', message, '--allowedTools', 'Read,Skill,Agent', ...flags],
      env: {
        ANTHROPIC_BASE_URL: mockUrl,
        ANTHROPIC_API_KEY: DUMMY_KEY,
        DISABLE_AUTOUPDATER: '1',
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      },
    };
  },
  call(event, { isTyped }) {
    if ('read' in event) return { name: 'Read', input: { file_path: event.read } };
    if ('invoke' in event) {
      const input = { skill: event.invoke, args: event.args || undefined };
      return isTyped ? undefined : { name: 'Skill', input };
    }
    const input = {
      description: 'Task',
      prompt: TASK,
      subagent_type: event.spawn,
      run_in_background: false,
    };
    return { name: 'Agent', input };
  },
  editing: {
    command: (usual) => [...usual, '--permission-mode', 'acceptEdits'],
    write: (file_path, content) => ({ name: 'Write', input: { file_path, content } }),
  },
  split(request) {
    const texts = textsOf(request.messages);
    const instructions = texts.find(
      (text) => text.startsWith(REMINDER) && captures(text, FILE_HEADER).length > 0,
    );
    const context = texts.filter((text) => text !== instructions && text !== PROMPT).join('\n\n');
    return {
      system: textsOf(request.system).join('\n') || null,
      context: context.replace(CATALOG, '') || null,
      instructions: instructions?.replace(/\n$/, '') ?? null,
      skills: CATALOG.exec(context)?.[0] ?? null,
    };
  },
  instructionsFrom: 'Contents of ',
  files: (instructions) => captures(instructions, FILE_HEADER),
  entries,
  shippedSkillArgs: [],
  log: {
    file: /\/projects\/[^/]+\/[^/]+\.jsonl$/,
    framing: /^(?:The following skills are available.*|Base directory for this skill: .*)/,
    loadSkill: ({ name }) => ({ name: 'Skill', input: { skill: name } }),
  },
};
