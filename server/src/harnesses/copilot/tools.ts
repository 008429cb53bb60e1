import type { Toolset } from '../../model/harness';
import { words } from '../kit/facts';

/** What `tools` takes besides, in any letter case: Claude Code's names, and those of VS Code. */
const ALIASES = words(
  `bash codebase createFile create_file custom-agent edit editFiles fetch glob grep grep_search MultiEdit
  NotebookEdit NotebookRead powershell read readFile read_file runCommands runInTerminal runSubagent search
  shell skill task todos TodoWrite view WebFetch WebSearch write agent execute todo web`,
);

/** Its sets of tools, then the tools of its requests. It passes over other products' names on purpose. */
export const TOOLS: Toolset = {
  names: words(
    `agent edit execute read search todo web
    ask_user bash create glob grep list_agents list_bash read_agent read_bash skill sql stop_bash task
    update_todo view web_fetch web_search write_agent`,
  ),
  added: new RegExp(`[*/]|^(?:${[...ALIASES].join('|')})$`, 'i'),
  isOpen: true,
};
