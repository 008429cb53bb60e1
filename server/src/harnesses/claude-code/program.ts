// `claude -p`, with nothing that writes or runs.
import * as paths from '../../files/paths';
import type { AgentEvent, AgentProgram } from '../../model/agent-program';
import { fieldAt, listAt, textAt } from '../kit/log-fields';

const SETTINGS_FILE = 'settings.json';
const SETTINGS = {
  disableAllHooks: true,
  disableSkillShellExecution: true,
  autoMemoryEnabled: false,
};

export const program: AgentProgram = {
  command: 'claude',
  instructionsFile: 'CLAUDE.md',
  skillsFolder: '.claude/skills',
  listingKeys: ['name', 'description', 'when_to_use'],
  typedSkill: /^\/(\S+)/g,
  // `@path` attaches any file on the machine, without asking. A leading `/` starts a command.
  inert: (text) => text.replace(/(?<![A-Za-z0-9])@/g, '\uff20').replace(/^\//, ' /'),
  inquiries: [],
  start: ({ model, spare }) => ({
    args: [
      ...['-p', '--output-format', 'stream-json', '--verbose', '--no-session-persistence'],
      ...['--tools', 'Skill,Read', '--allowedTools', 'Skill', '--permission-mode', 'dontAsk'],
      ...['--strict-mcp-config', '--no-chrome', '--settings', paths.child(spare, SETTINGS_FILE)],
      ...(model ? [`--model=${model}`] : []),
    ],
    files: { [SETTINGS_FILE]: JSON.stringify(SETTINGS) },
  }),
  eventsIn(line) {
    switch (textAt(line, 'type')) {
      case 'assistant':
        return [
          { step: textAt(line, 'message', 'id') ?? '' },
          ...listAt(line, 'message', 'content').flatMap(eventsInBlock),
        ];
      case 'user': {
        const loaded = textAt(line, 'tool_use_result', 'commandName');
        return loaded ? [{ loaded }] : [];
      }
      case 'result': {
        const said = textAt(line, 'result') ?? listAt(line, 'errors').join(' ');
        const isFailure = fieldAt(line, 'is_error') || textAt(line, 'stop_reason') === 'refusal';
        return isFailure ? [{ error: said }] : [{ text: said }, { isOver: true }];
      }
      default:
        return [];
    }
  },
};

function eventsInBlock(block: unknown): AgentEvent[] {
  const call = textAt(block, 'name') === 'Skill' && textAt(block, 'input', 'skill');
  return call ? [{ call }] : [];
}
