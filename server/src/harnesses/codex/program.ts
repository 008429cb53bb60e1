// `codex exec`, in its read-only sandbox. It has no skill tool, so it keeps its shell.
import { t } from '../../i18n';
import type { AgentEvent, AgentProgram } from '../../model/agent-program';
import { plainJson } from '../../plain-json';
import { filesPrintedBy, scriptOf, wordsOf } from '../../syntax/shell';
import { words } from '../kit/facts';
import { listAt, textAt } from '../kit/log-fields';

/** They run the user's programs, or act outside the sandbox. */
const FEATURES = words(
  'hooks plugins apps browser_use computer_use image_generation memories skill_mcp_dependency_install',
);
const SETTINGS = [
  'approval_policy=never',
  'notify=[]',
  'web_search=disabled',
  'agents.enabled=false',
];

export const program: AgentProgram = {
  command: 'codex',
  instructionsFile: 'AGENTS.md',
  skillsFolder: '.agents/skills',
  listingKeys: ['name', 'description'],
  typedSkill: /\$([\w:-]+)/g,
  inquiries: [
    ['features', 'list'],
    ['mcp', 'list', '--json', '--disable', 'plugins'],
  ],
  start({ answers: [features = '', servers], model }) {
    // It refuses a feature that it does not know, and has no switch for all MCP servers.
    const known = features.match(/^\S+/gm) ?? [];
    const listed = plainJson(servers);
    if (!Array.isArray(listed)) throw new Error(t('Its MCP servers could not be listed.'));
    const off = listAt(listed).map(
      (each) => `${JSON.stringify(textAt(each, 'name'))}={enabled=false}`,
    );
    return {
      args: [
        ...['exec', '--json', '--ephemeral', '--skip-git-repo-check'],
        ...['--sandbox', 'read-only', '--ignore-rules'],
        ...known.flatMap((name) => (FEATURES.has(name) ? ['--disable', name] : [])),
        ...[...SETTINGS, `mcp_servers={${off.join(',')}}`].flatMap((setting) => ['-c', setting]),
        ...(model ? [`--model=${model}`] : []),
        '-',
      ],
    };
  },
  eventsIn(line) {
    const type = textAt(line, 'type');
    if (type === 'turn.completed') return [{ isOver: true }];
    if (type === 'turn.failed') return [{ error: textAt(line, 'error', 'message') ?? '' }];
    const item = textAt(line, 'item', 'type');
    if (item === 'agent_message') return [{ text: textAt(line, 'item', 'text') ?? '' }];
    return item === 'command_execution' ? eventsOfCommand(line) : [];
  },
};

function eventsOfCommand(line: unknown): AgentEvent[] {
  const call = scriptOf(wordsOf(textAt(line, 'item', 'command') ?? ''));
  // The folder that a command ran in is not told, so a bare `cat SKILL.md` is known by its output.
  const output = filesPrintedBy(call, '/', 'SKILL.md').includes('/SKILL.md')
    ? textAt(line, 'item', 'aggregated_output')
    : undefined;
  const loaded = /^name: "?([^"\r\n]+)/m.exec(output ?? '')?.[1];
  return [{ step: textAt(line, 'item', 'id') ?? '' }, { call }, ...(loaded ? [{ loaded }] : [])];
}
